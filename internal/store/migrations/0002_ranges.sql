-- +goose Up
CREATE TABLE IF NOT EXISTS batches (
    batch CHAR(64) NOT NULL PRIMARY KEY,
    used  BIGINT   NOT NULL,
    size  BIGINT   NOT NULL
);

CREATE TABLE IF NOT EXISTS batch_ranges (
    batch    CHAR(64)   NOT NULL,
    lo       BIGINT     NOT NULL,
    hi       BIGINT     NOT NULL,
    part     INTEGER    NOT NULL,
    data     MEDIUMBLOB NOT NULL,
    checksum CHAR(64)   NOT NULL,
    PRIMARY KEY (batch, lo, hi, part)
);
