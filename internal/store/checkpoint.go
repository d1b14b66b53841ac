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
	// chunkSize is the most data in one row. It is well below MySQL's smallest default packet size, 4 MiB.
	chunkSize = 512 << 10
	// checkpointsKept is 2 so that a damaged checkpoint can be rebuilt from the one before it.
	checkpointsKept = 2
)

// A Checkpoint identifies a saved copy of the whole world.
type Checkpoint struct {
	Number  int // one more than the one before
	Tick    int
	Actions int // how many actions had been applied

	checksum string
}

// finishChecksum adds the numbers that are stored with the data to its hash, and returns the hash in hex.
func finishChecksum(sum hash.Hash, numbers ...int) string {
	_, _ = fmt.Fprint(sum, numbers) // a hash never fails
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func checksum(data []byte, numbers ...int) string {
	sum := sha256.New()
	sum.Write(data)
	return finishChecksum(sum, numbers...)
}

// Checkpoints lists the stored checkpoints, newest first.
func (s *Store) Checkpoints(ctx context.Context) (list []Checkpoint, err error) {
	err = s.withRetry(ctx, func(ctx context.Context, conn *sql.Conn) (err error) {
		list, err = checkpoints(ctx, conn)
		return err
	})
	return list, err
}

func checkpoints(ctx context.Context, from querier) (list []Checkpoint, err error) {
	var c Checkpoint
	err = eachRow(ctx, from, "SELECT number, tick, actions, checksum FROM world_checkpoints ORDER BY number DESC",
		nil, []any{&c.Number, &c.Tick, &c.Actions, &c.checksum}, func() { list = append(list, c) })
	return list, err
}

// Read returns a checkpoint's data. If its checksum is wrong, the error wraps [ErrDamaged].
func (s *Store) Read(ctx context.Context, c Checkpoint) (data []byte, err error) {
	size, err := s.size(ctx, c)
	if err != nil {
		return nil, err
	}
	data = make([]byte, 0, size)
	var chunk sql.RawBytes
	err = s.read(ctx, "SELECT data FROM world_chunks WHERE checkpoint = ? ORDER BY part",
		[]any{c.Number}, []any{&chunk}, func() { data = append(data, chunk...) })
	if err == nil && checksum(data, c.Tick, c.Actions) != c.checksum {
		return nil, s.damaged(c)
	}
	return data, err
}

// InPieces reports whether nodes wrote the checkpoint, as a piece for each zone.
func (c Checkpoint) InPieces() bool { return c.checksum == piecesMarker }

// size returns the bytes in all pieces of a checkpoint, rounded up to whole chunks.
func (s *Store) size(ctx context.Context, c Checkpoint) (int64, error) {
	query := "SELECT COUNT(*) FROM world_chunks WHERE checkpoint = ?"
	if c.InPieces() {
		query = "SELECT COUNT(*) FROM world_pieces WHERE checkpoint = ?"
	}
	var chunks int64
	err := s.read(ctx, query, []any{c.Number}, []any{&chunks}, func() {})
	return chunks * chunkSize, err
}

// Peek returns the first 4 MiB of a checkpoint's first piece, unchecked, and about how large the whole checkpoint is.
func (s *Store) Peek(ctx context.Context, c Checkpoint) (start []byte, size int64, err error) {
	const chunks = 4 << 20 / chunkSize
	query := "SELECT data FROM world_chunks WHERE checkpoint = ? AND part <= ? ORDER BY part"
	if c.InPieces() {
		query = "SELECT data FROM world_pieces WHERE checkpoint = ? AND piece = 0 AND part <= ? ORDER BY part"
	}
	var chunk sql.RawBytes
	err = s.read(ctx, query, []any{c.Number, chunks}, []any{&chunk}, func() { start = append(start, chunk...) })
	if err != nil {
		return nil, 0, err
	}
	size, err = s.size(ctx, c)
	return start, size, err
}

// Save stores what encode writes as the newest checkpoint. It deletes older checkpoints, and the actions that only
// they needed.
func (s *Store) Save(ctx context.Context, tick, actions int, encode func(io.Writer) error) error {
	return s.writeWorld(ctx, func(ctx context.Context, tx *sql.Tx) error {
		list, err := checkpoints(ctx, tx)
		if err != nil {
			return err
		}
		c := Checkpoint{Tick: tick, Actions: actions, Number: 1}
		if len(list) > 0 {
			c.Number = list[0].Number + 1
		}
		list = slices.Insert(list, 0, c)
		oldest := list[min(len(list), checkpointsKept)-1]

		if err := insertCheckpoint(ctx, tx, c, encode); err != nil {
			return err
		}
		if err := deleteCheckpoints(ctx, tx, 0, oldest.Number-1); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, "DELETE FROM world_actions WHERE number <= ?", oldest.Actions)
		return err
	})
}

// Discard deletes a damaged checkpoint, so that the next save keeps the good one instead.
func (s *Store) Discard(ctx context.Context, c Checkpoint) error {
	return s.writeWorld(ctx, func(ctx context.Context, tx *sql.Tx) error {
		return deleteCheckpoints(ctx, tx, c.Number, c.Number)
	})
}

func insertCheckpoint(ctx context.Context, tx *sql.Tx, c Checkpoint, encode func(io.Writer) error) error {
	sum := sha256.New()
	part := 0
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
	_, err := tx.ExecContext(ctx, "INSERT INTO world_checkpoints VALUES (?, ?, ?, ?)",
		c.Number, c.Tick, c.Actions, finishChecksum(sum, c.Tick, c.Actions))
	return err
}

func deleteCheckpoints(ctx context.Context, tx *sql.Tx, first, last int) error {
	for _, rows := range []string{
		"world_chunks WHERE checkpoint",
		"world_pieces WHERE checkpoint",
		"world_checkpoints WHERE number",
	} {
		if _, err := tx.ExecContext(ctx, "DELETE FROM "+rows+" BETWEEN ? AND ?", first, last); err != nil {
			return err
		}
	}
	return nil
}

// A chunkWriter is an io.Writer that calls a function with at most chunkSize bytes at a time.
type chunkWriter func(chunk []byte) error

func (write chunkWriter) Write(data []byte) (int, error) {
	for chunk := range slices.Chunk(data, chunkSize) {
		if err := write(chunk); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

// piecesMarker is stored in place of the checksum when nodes write a checkpoint. Each piece has its own checksum.
const piecesMarker = "pieces"

// Pieces returns a function that reads one piece of a checkpoint. Its errors may wrap [ErrDamaged]. A checkpoint
// from [Store.Save] is a single piece.
func (s *Store) Pieces(ctx context.Context, c Checkpoint) func(piece int) ([]byte, error) {
	return func(piece int) (data []byte, err error) {
		if !c.InPieces() {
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
	return s.wrapError(fmt.Errorf("the checkpoint of tick %d is %w", c.Tick, ErrDamaged))
}

// SavePiece stores one piece of the next checkpoint, which readers do not see until [Epoch.CommitCheckpoint].
func (e Epoch) SavePiece(ctx context.Context, c Checkpoint, piece int, data []byte) error {
	sum := checksum(data, c.Tick, c.Actions, piece)
	part := 0
	for chunk := range slices.Chunk(data, chunkSize) {
		part++
		_, err := e.exec(ctx, "INSERT INTO world_pieces SELECT ?, ?, ?, ?, ?"+fenceClause,
			c.Number, piece, part, chunk, sum)
		if err != nil {
			return err
		}
	}
	return nil
}

// CommitCheckpoint makes c the newest checkpoint. Call it after all its pieces are stored. It deletes the
// checkpoints that are older than previous, and the actions that only they needed.
func (e Epoch) CommitCheckpoint(ctx context.Context, c, previous Checkpoint) error {
	_, err := e.exec(ctx, "INSERT INTO world_checkpoints SELECT ?, ?, ?, ?"+fenceClause,
		c.Number, c.Tick, c.Actions, piecesMarker)
	if err != nil {
		return err
	}
	for _, old := range []struct {
		table, where string
		limit        int
	}{
		{"world_checkpoints", "number < ?", previous.Number},
		{"world_pieces", "checkpoint < ?", previous.Number},
		{"world_chunks", "checkpoint < ?", previous.Number},
		{"world_actions", "number <= ?", previous.Actions},
	} {
		if err := e.remove(ctx, old.table, old.where, old.limit); err != nil {
			return err
		}
	}
	return nil
}
