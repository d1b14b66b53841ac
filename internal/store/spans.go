package store

import (
	"context"
	"database/sql"
	"slices"
	"time"
)

// rowOverhead is roughly the size of a row without its data. Counting it also limits the number of tiny batches.
const rowOverhead = 256

// A Span holds the results of consecutive ranges of a batch: the trials from Lo up to, but not including, Hi.
type Span struct {
	Batch  string // a hash of everything that the results depend on
	Lo, Hi int
	Data   []byte
	// SizeBefore is the total Size of the batch's spans before this one.
	SizeBefore int
}

// Size is how much the span counts towards the limit of [Store.PruneBatches].
func (s Span) Size() int { return len(s.Data) + 2*rowOverhead }

func (s Span) checksum() string { return checksum(s.Data, s.Lo, s.Hi) }

// SaveSpans stores spans. Each batch's spans must be saved in order. Saving one twice is harmless.
func (s *Store) SaveSpans(ctx context.Context, spans []Span) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		for _, span := range spans {
			if err := saveSpan(ctx, tx, span); err != nil {
				return err
			}
		}
		return nil
	})
}

func saveSpan(ctx context.Context, tx *sql.Tx, span Span) error {
	_, err := tx.ExecContext(ctx, "REPLACE INTO batches VALUES (?, ?, ?)",
		span.Batch, time.Now().UnixMicro(), span.SizeBefore+span.Size())
	if err != nil {
		return err
	}
	sum := span.checksum()
	for part, chunk := range slices.Collect(slices.Chunk(span.Data, chunkSize)) {
		_, err := tx.ExecContext(ctx, "REPLACE INTO batch_ranges VALUES (?, ?, ?, ?, ?, ?)",
			span.Batch, span.Lo, span.Hi, part, chunk, sum)
		if err != nil {
			return err
		}
	}
	return nil
}

// SpanAt returns the longest span of a batch that starts at trial lo. It skips damaged spans, because their trials
// can simply be run again.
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
			span.Data = append(span.Data, chunk...)
			if span.checksum() == sum {
				longest, found = span, true
			}
		})
	return longest, found, err
}

// PruneBatches deletes the least recently written batches, until the rest take at most maxBytes.
func (s *Store) PruneBatches(ctx context.Context, maxBytes int) error {
	var total int
	err := s.read(ctx, "SELECT COALESCE(SUM(size), 0) FROM batches", nil, []any{&total}, func() {})
	if err != nil || total <= maxBytes {
		return err
	}
	var old []string
	var batch string
	var size int
	err = s.read(ctx, "SELECT batch, size FROM batches ORDER BY used", nil, []any{&batch, &size}, func() {
		if total > maxBytes {
			old = append(old, batch)
			total -= size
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
