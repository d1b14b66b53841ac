package lease

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// ErrLost says that a lease ran out, or is another's.
var ErrLost = errors.New("the lease was lost")

// Giving a lease back only saves the others some waiting, so it must not hold up Ctrl-C.
const releaseWait = 400 * time.Millisecond

// A Lease is one process's claim to a key.
type Lease[Card any] struct {
	table       *Table[Card]
	key, holder string
	card        Card

	mu       sync.Mutex
	revision uint64 // 0 while it is not held
}

// Hold takes a key whenever it is free, and works while it has it: the work's context ends with ErrLost if the key is lost.
// When its own context ends, it waits for the work, and gives the key back.
func (t *Table[Card]) Hold(ctx context.Context, key string, card Card, work func(context.Context, *Lease[Card])) {
	l := &Lease[Card]{table: t, key: key, holder: rand.Text(), card: card}
	defer l.release(ctx)
	for {
		if start := time.Now(); l.Renew(ctx) == nil {
			l.keep(ctx, start, work)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(t.Beat() / 2):
		}
	}
}

func (l *Lease[Card]) keep(ctx context.Context, renewed time.Time, work func(context.Context, *Lease[Card])) {
	var working sync.WaitGroup
	defer working.Wait()
	ctx, lose := context.WithCancelCause(ctx)
	defer lose(ErrLost)
	working.Go(func() { work(ctx, l) })

	// The bucket's clock starts later than this one, so the work ends before the key is free.
	lapse := time.AfterFunc(l.table.Length-time.Since(renewed), func() { lose(ErrLost) })
	defer lapse.Stop()
	beat := time.NewTicker(l.table.Beat())
	defer beat.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
		}
		start := time.Now()
		if err := l.Renew(ctx); err == nil {
			lapse.Reset(l.table.Length - time.Since(start))
		} else if errors.Is(err, ErrLost) {
			return
		}
	}
}

// Renew proves that the lease is held now, which no reading could.
func (l *Lease[Card]) Renew(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	value, err := json.Marshal(entry[Card]{l.holder, l.card})
	if err != nil {
		return err
	}
	revision, err := l.write(ctx, value)
	switch {
	case err == nil:
		l.revision = revision
	case refused(err), errors.Is(err, jetstream.ErrKeyNotFound):
		l.revision, err = 0, ErrLost
	case errors.Is(err, jetstream.ErrNoStreamResponse):
		l.table.mend(ctx)
	}
	return err
}

func (l *Lease[Card]) write(ctx context.Context, value []byte) (revision uint64, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*l.table.Beat())
	defer cancel()
	bucket := l.table.bucket
	if l.revision == 0 {
		revision, err = bucket.Create(ctx, l.key, value)
	} else {
		revision, err = bucket.Update(ctx, l.key, value, l.revision)
	}
	if !refused(err) {
		return revision, err
	}
	// What is in the way may be our own write, whose answer was lost.
	e, revision, err := l.table.get(ctx, l.key)
	if err != nil {
		return 0, err
	} else if e.Holder != l.holder {
		return 0, jetstream.ErrKeyExists
	}
	return bucket.Update(ctx, l.key, value, revision)
}

func refused(err error) bool {
	return errors.Is(err, jetstream.ErrKeyExists) || errors.Is(err, jetstream.ErrKeyRevisionMismatch)
}

func (l *Lease[Card]) release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseWait)
	defer cancel()
	if l.revision != 0 {
		_ = l.table.bucket.Delete(ctx, l.key, jetstream.LastRevision(l.revision)) // or it runs out
	}
}
