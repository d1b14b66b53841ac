-- +goose Up
-- One row, once nodes have met the database.
CREATE TABLE IF NOT EXISTS world_epoch (
    one        INTEGER     NOT NULL PRIMARY KEY,
    token      VARCHAR(64) NOT NULL,
    epoch      BIGINT      NOT NULL,
    held_until BIGINT      NOT NULL,
    tick       BIGINT      NOT NULL,
    notes      MEDIUMBLOB  NOT NULL
);

CREATE TABLE IF NOT EXISTS world_pieces (
    checkpoint BIGINT     NOT NULL,
    piece      INTEGER    NOT NULL,
    part       INTEGER    NOT NULL,
    data       MEDIUMBLOB NOT NULL,
    checksum   CHAR(64)   NOT NULL,
    PRIMARY KEY (checkpoint, piece, part)
);
