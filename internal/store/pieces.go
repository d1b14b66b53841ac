package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
)

// inPieces stands for the checksum of a checkpoint that nodes wrote. Each of its pieces has its own.
const inPieces = "pieces"

// Pieces returns a reader of a checkpoint's pieces, whose errors may wrap ErrDamaged. What [Store.Save] wrote is one piece.
func (s *Store) Pieces(ctx context.Context, c Checkpoint) func(piece int) ([]byte, error) {
	return func(piece int) (data []byte, err error) {
		if c.checksum != inPieces {
			return s.Read(ctx, c)
		}
		var chunk sql.RawBytes
		var sum string
		err = s.read(ctx, "SELECT data, checksum FROM world_pieces WHERE checkpoint = ? AND piece = ? ORDER BY part",
			[]any{c.Number, piece}, []any{&chunk, &sum}, func() { data = append(data, chunk...) })
		if err == nil && checksum(data, c.Tick, c.Actions, piece) != sum {
			return nil, s.damaged(c)
		}
		return data, err
	}
}

func (s *Store) damaged(c Checkpoint) error {
	return s.failure(fmt.Errorf("the checkpoint of tick %d is %w", c.Tick, ErrDamaged))
}

// SavePiece stores one piece of the checkpoint after the newest. Nobody sees it before [Epoch.Finish].
func (e Epoch) SavePiece(ctx context.Context, c Checkpoint, piece int, data []byte) error {
	sum, part := checksum(data, c.Tick, c.Actions, piece), 0
	for chunk := range slices.Chunk(data, chunkSize) {
		part++
		if _, err := e.exec(ctx, "INSERT INTO world_pieces SELECT ?, ?, ?, ?, ?"+fence, c.Number, piece, part, chunk, sum); err != nil {
			return err
		}
	}
	return nil
}

// CommitCheckpoint makes a checkpoint the newest, once all its pieces are stored. What is older than the one before it goes.
func (e Epoch) CommitCheckpoint(ctx context.Context, c, before Checkpoint) error {
	if _, err := e.exec(ctx, "INSERT INTO world_checkpoints SELECT ?, ?, ?, ?"+fence, c.Number, c.Tick, c.Actions, inPieces); err != nil {
		return err
	}
	for _, old := range []struct {
		table, where string
		below        int
	}{
		{"world_checkpoints", "number < ?", before.Number},
		{"world_pieces", "checkpoint < ?", before.Number},
		{"world_chunks", "checkpoint < ?", before.Number},
		{"world_actions", "number <= ?", before.Actions},
	} {
		if err := e.remove(ctx, old.table, old.where, old.below); err != nil {
			return err
		}
	}
	return nil
}
