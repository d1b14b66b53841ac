-- One text serves SQLite and MySQL. MySQL cannot undo half a migration, so each step must bear repeating.

-- +goose Up
CREATE TABLE IF NOT EXISTS world_checkpoints (
    number   BIGINT   NOT NULL PRIMARY KEY,
    tick     BIGINT   NOT NULL,
    actions  BIGINT   NOT NULL,
    checksum CHAR(64) NOT NULL
);

CREATE TABLE IF NOT EXISTS world_chunks (
    checkpoint BIGINT     NOT NULL,
    part       INTEGER    NOT NULL,
    data       MEDIUMBLOB NOT NULL,
    PRIMARY KEY (checkpoint, part)
);

CREATE TABLE IF NOT EXISTS world_actions (
    number   BIGINT     NOT NULL PRIMARY KEY,
    tick     BIGINT     NOT NULL,
    data     MEDIUMBLOB NOT NULL,
    checksum CHAR(64)   NOT NULL
);
