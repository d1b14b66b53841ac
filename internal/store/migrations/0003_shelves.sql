-- +goose Up
CREATE TABLE IF NOT EXISTS shelved (
    shelf     VARCHAR(16) NOT NULL,
    name      VARCHAR(64) NOT NULL,
    stored_at BIGINT      NOT NULL,
    size      BIGINT      NOT NULL,
    checksum  CHAR(64)    NOT NULL,
    data      MEDIUMBLOB  NOT NULL,
    PRIMARY KEY (shelf, name)
);
