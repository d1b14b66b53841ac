package store

import (
	"bufio"
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"hash"
	"io"
	"slices"
)

const (
	// chunkSize is well within the smallest packet that MySQL servers take by default, 4 MiB.
	chunkSize = 512 << 10
	// checkpointsKept leaves one to fall back on.
	checkpointsKept = 2
)

// A Checkpoint is a whole world at one moment.
type Checkpoint struct {
	Number  int // one more than the one before
	Tick    int
	Actions int // how many had been taken

	checksum string
}

// seal finishes a checksum of some data with the numbers that are stored beside it.
func seal(sum hash.Hash, numbers ...int) string {
	_, _ = fmt.Fprint(sum, numbers) // a hash never fails
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func checksum(data []byte, numbers ...int) string {
	sum := sha256.New()
	sum.Write(data)
	return seal(sum, numbers...)
}

// Checkpoints lists those that are kept, newest first.
func (s *Store) Checkpoints(ctx context.Context) (kept []Checkpoint, err error) {
	err = s.use(ctx, func(ctx context.Context, conn *sql.Conn) (err error) {
		kept, err = checkpoints(ctx, conn)
		return err
	})
	return kept, err
}

func checkpoints(ctx context.Context, from querier) (kept []Checkpoint, err error) {
	var c Checkpoint
	err = eachRow(ctx, from, "SELECT number, tick, actions, checksum FROM world_checkpoints ORDER BY number DESC",
		nil, []any{&c.Number, &c.Tick, &c.Actions, &c.checksum}, func() { kept = append(kept, c) })
	return kept, err
}

// Read returns what was saved as a checkpoint, or an error that wraps ErrDamaged.
func (s *Store) Read(ctx context.Context, c Checkpoint) (data []byte, err error) {
	var chunk sql.RawBytes
	err = s.read(ctx, "SELECT data FROM world_chunks WHERE checkpoint = ? ORDER BY part",
		[]any{c.Number}, []any{&chunk}, func() { data = append(data, chunk...) })
	if err == nil && checksum(data, c.Tick, c.Actions) != c.checksum {
		return nil, s.damaged(c)
	}
	return data, err
}

// Save stores what encode writes as the newest checkpoint. Old ones go, with the actions that only they needed.
func (s *Store) Save(ctx context.Context, tick, actions int, encode func(io.Writer) error) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		kept, err := checkpoints(ctx, tx)
		if err != nil {
			return err
		}
		c := Checkpoint{Tick: tick, Actions: actions, Number: 1}
		if len(kept) > 0 {
			c.Number = kept[0].Number + 1
		}
		kept = slices.Insert(kept, 0, c)
		oldest := kept[min(len(kept), checkpointsKept)-1]

		if err := insert(ctx, tx, c, encode); err != nil {
			return err
		}
		if err := remove(ctx, tx, 0, oldest.Number-1); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, "DELETE FROM world_actions WHERE number <= ?", oldest.Actions)
		return err
	})
}

// Discard removes a damaged checkpoint, so that it does not push out a sound one.
func (s *Store) Discard(ctx context.Context, c Checkpoint) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error { return remove(ctx, tx, c.Number, c.Number) })
}

func insert(ctx context.Context, tx *sql.Tx, c Checkpoint, encode func(io.Writer) error) error {
	sum, part := sha256.New(), 0
	chunks := bufio.NewWriterSize(chunkWriter(func(chunk []byte) error {
		sum.Write(chunk)
		part++
		_, err := tx.ExecContext(ctx, "INSERT INTO world_chunks VALUES (?, ?, ?)", c.Number, part, chunk)
		return err
	}), chunkSize)
	if err := encode(chunks); err != nil {
		return err
	}
	if err := chunks.Flush(); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, "INSERT INTO world_checkpoints VALUES (?, ?, ?, ?)", c.Number, c.Tick, c.Actions, seal(sum, c.Tick, c.Actions))
	return err
}

func remove(ctx context.Context, tx *sql.Tx, first, last int) error {
	for _, rows := range []string{"world_chunks WHERE checkpoint", "world_pieces WHERE checkpoint", "world_checkpoints WHERE number"} {
		if _, err := tx.ExecContext(ctx, "DELETE FROM "+rows+" BETWEEN ? AND ?", first, last); err != nil {
			return err
		}
	}
	return nil
}

// A chunkWriter is given what is written, in pieces of chunkSize at most.
type chunkWriter func(chunk []byte) error

func (write chunkWriter) Write(data []byte) (int, error) {
	for chunk := range slices.Chunk(data, chunkSize) {
		if err := write(chunk); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}
