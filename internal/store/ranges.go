package store

import (
	"context"
	"database/sql"
	"slices"
	"time"
)

// rowCost is roughly what a row takes beyond its data, so that many small batches are bounded too.
const rowCost = 256

// A Span is the results of some ranges of a batch that follow each other: the trials from Lo up to, but not including, Hi.
type Span struct {
	Batch  string // a hash of all that the results depend on
	Lo, Hi int
	Data   []byte
	// SizeBefore is the Size of the batch's spans before this one.
	SizeBefore int
}

// Size is what a span counts for against the limit of [Store.Prune].
func (s Span) Size() int { return len(s.Data) + 2*rowCost }

func (s Span) checksum() string { return checksum(s.Data, s.Lo, s.Hi) }

// SaveSpans stores spans, each after those before it in its batch. Saving one twice is harmless.
func (s *Store) SaveSpans(ctx context.Context, spans []Span) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		for _, span := range spans {
			_, err := tx.ExecContext(ctx, "REPLACE INTO batches VALUES (?, ?, ?)", span.Batch, time.Now().UnixMicro(), span.SizeBefore+span.Size())
			sum := span.checksum()
			for part, chunk := range slices.Collect(slices.Chunk(span.Data, chunkSize)) {
				if err == nil {
					_, err = tx.ExecContext(ctx, "REPLACE INTO batch_ranges VALUES (?, ?, ?, ?, ?, ?)", span.Batch, span.Lo, span.Hi, part, chunk, sum)
				}
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// SpanAt returns the longest sound span of a batch that starts at a trial. A damaged one is only work to do again.
func (s *Store) SpanAt(ctx context.Context, batch string, lo int) (longest Span, found bool, err error) {
	span := Span{Batch: batch, Lo: lo}
	var hi int
	var chunk sql.RawBytes
	var sum string
	err = s.read(ctx, "SELECT hi, data, checksum FROM batch_ranges WHERE batch = ? AND lo = ? ORDER BY hi, part",
		[]any{batch, lo}, []any{&hi, &chunk, &sum}, func() {
			if hi != span.Hi {
				span.Hi, span.Data = hi, nil
			}
			if span.Data = append(span.Data, chunk...); span.checksum() == sum {
				longest, found = span, true
			}
		})
	return longest, found, err
}

// Prune removes the batches that were written longest ago, until the rest take so many bytes at most.
func (s *Store) PruneBatches(ctx context.Context, most int) error {
	var total int
	err := s.read(ctx, "SELECT COALESCE(SUM(size), 0) FROM batches", nil, []any{&total}, func() {})
	if err != nil || total <= most {
		return err
	}
	var old []string
	var batch string
	var size int
	err = s.read(ctx, "SELECT batch, size FROM batches ORDER BY used", nil, []any{&batch, &size}, func() {
		if total > most {
			old, total = append(old, batch), total-size
		}
	})
	if err != nil {
		return err
	}
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		for _, batch := range old {
			for _, table := range []string{"batches", "batch_ranges"} {
				if _, err := tx.ExecContext(ctx, "DELETE FROM "+table+" WHERE batch = ?", batch); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
