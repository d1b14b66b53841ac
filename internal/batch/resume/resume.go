// Package resume stores the ranges that any executor finishes, so that a command that is run again repeats none.
//
// A search is a loop of pure batches, so it needs no state of its own: it asks for the same batches again,
// and is answered from the store until it is back where it was.
package resume

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync/atomic"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/version"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Limit is how many bytes of ranges one command may add to a database, and how many are kept when the next starts.
const Limit = 1 << 30

// format is the version of what is stored. It is part of each key, so no other is ever read.
const format = 1

// An Executor is another one with a memory. Close it after use.
type Executor struct {
	inner  lab.Executor
	store  *store.Store
	scribe *scribe
	found  atomic.Int64
}

// Around returns an executor for one command. A store that fails later costs a warning, and not the work.
// Stored, if not nil, is told from time to time how many of the command's ranges the store has.
func Around(ctx context.Context, inner lab.Executor, s *store.Store, warn func(string), stored func(ranges int)) (*Executor, error) {
	if err := s.Prune(ctx, Limit); err != nil {
		return nil, err
	}
	e := &Executor{inner: inner, store: s}
	e.scribe = startScribe(ctx, s, Limit, warn, func(written int) {
		if stored != nil {
			stored(e.Found() + written)
		}
	})
	return e, nil
}

// Found returns how many ranges came from the store.
func (e *Executor) Found() int { return int(e.found.Load()) }

// Close stores the last ranges. It leaves the store open.
func (e *Executor) Close() { e.scribe.close() }

// Execute implements lab.Executor. Ranges are yielded in order, so those that are stored are always a batch's first.
func (e *Executor) Execute(ctx context.Context, job lab.Job, yield func(result any) error) error {
	key, err := keyOf(job)
	if err != nil {
		return err
	}
	p := &page{batch: key, lo: job.Lo}
	if err := e.replay(ctx, job, p, yield); err != nil || p.lo >= job.Hi {
		return err
	}
	job.Lo = p.lo
	done := 0
	return e.inner.Execute(ctx, job, func(result any) error {
		data, err := codec.Encode(result)
		if err != nil {
			return err
		}
		_, hi := job.Range(done)
		done++
		e.scribe.add(p, hi, data)
		return yield(result)
	})
}

func keyOf(job lab.Job) (string, error) {
	data, err := codec.Encode([]any{format, version.Number, job.Kind, job.Spec, job.Lo, job.Hi, max(job.Step, 1)})
	return fmt.Sprintf("%x", sha256.Sum256(data)), err
}

// replay yields the ranges that are stored, and moves the page past them.
func (e *Executor) replay(ctx context.Context, job lab.Job, p *page, yield func(any) error) error {
	for p.lo < job.Hi && !e.scribe.failing.Load() {
		span, found, err := e.store.SpanAt(ctx, p.batch, p.lo)
		if err != nil && ctx.Err() == nil {
			e.scribe.trouble(err)
		}
		var results []codec.Raw
		if !found || codec.Decode(span.Data, &results) != nil {
			break
		}
		for _, data := range results {
			result, err := job.ReadResult(codec.Decoder(data))
			if err != nil {
				return fmt.Errorf("%s: a stored result of %s cannot be read; it may be from another build: %w", e.store.Name(), job.Kind, err)
			}
			e.found.Add(1)
			if err := yield(result); err != nil {
				return err
			}
		}
		p.lo, p.before = span.Hi, p.before+span.Size()
	}
	return ctx.Err()
}
