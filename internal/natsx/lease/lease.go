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

// ErrLost means that a lease has expired, or that another process holds it.
var ErrLost = errors.New("the lease was lost")

// releaseTimeout is short so that it does not delay Ctrl-C. A release only saves others from waiting for expiry.
const releaseTimeout = 400 * time.Millisecond

// A Lease is one process's claim to a key.
type Lease[Info any] struct {
	table  *Table[Info]
	key    string
	holder string // a random ID
	info   Info

	mu       sync.Mutex
	revision uint64 // of our latest write to the key; 0 while the lease is not held
}

// Hold waits until the key is free, takes its lease, and calls work. If the lease is lost, work's context is
// cancelled with the cause [ErrLost], and Hold waits for the key again. When ctx ends, Hold waits for work to
// return, and releases the lease.
func (t *Table[Info]) Hold(ctx context.Context, key string, info Info, work func(context.Context, *Lease[Info])) {
	l := t.newLease(key, info)
	defer l.release(ctx)
	for {
		start := time.Now()
		if l.Renew(ctx) == nil {
			l.runWhileHeld(ctx, start, work)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(t.RenewInterval() / 2):
		}
	}
}

func (t *Table[Info]) newLease(key string, info Info) *Lease[Info] {
	return &Lease[Info]{table: t, key: key, holder: rand.Text(), info: info}
}

// runWhileHeld runs work, and keeps renewing the lease until it is lost or ctx ends.
func (l *Lease[Info]) runWhileHeld(ctx context.Context, acquired time.Time, work func(context.Context, *Lease[Info])) {
	var working sync.WaitGroup
	defer working.Wait()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(ErrLost)
	working.Go(func() { work(ctx, l) })

	// This timer counts from before each write, and the bucket counts from its arrival. The work is therefore
	// cancelled before another process can take the key.
	expiry := time.AfterFunc(l.table.Length-time.Since(acquired), func() { cancel(ErrLost) })
	defer expiry.Stop()
	renewals := time.NewTicker(l.table.RenewInterval())
	defer renewals.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-renewals.C:
		}
		start := time.Now()
		err := l.Renew(ctx)
		if errors.Is(err, ErrLost) {
			return
		}
		if err == nil {
			expiry.Reset(l.table.Length - time.Since(start))
		}
	}
}

// Renew takes or extends the lease. Success proves that the lease is held now, which a read cannot do because it
// may be stale.
func (l *Lease[Info]) Renew(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	value, err := json.Marshal(entry[Info]{Holder: l.holder, Info: l.info})
	if err != nil {
		return err
	}
	revision, err := l.compareAndSet(ctx, value)
	switch {
	case err == nil:
		l.revision = revision
	case isConflict(err), errors.Is(err, jetstream.ErrKeyNotFound):
		l.revision = 0
		return ErrLost
	case errors.Is(err, jetstream.ErrNoStreamResponse):
		l.table.recreateIfMissing(ctx)
	}
	return err
}

// compareAndSet writes the key, provided that nobody else has written it since we did.
func (l *Lease[Info]) compareAndSet(ctx context.Context, value []byte) (revision uint64, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*l.table.RenewInterval())
	defer cancel()
	bucket := l.table.bucket
	if l.revision == 0 {
		revision, err = bucket.Create(ctx, l.key, value)
	} else {
		revision, err = bucket.Update(ctx, l.key, value, l.revision)
	}
	if !isConflict(err) {
		return revision, err
	}
	// The conflict may be with an earlier write of our own, whose acknowledgement was lost.
	current, revision, err := l.table.get(ctx, l.key)
	if err != nil {
		return 0, err
	}
	if current.Holder != l.holder {
		return 0, jetstream.ErrKeyExists
	}
	return bucket.Update(ctx, l.key, value, revision)
}

func isConflict(err error) bool {
	return errors.Is(err, jetstream.ErrKeyExists) || errors.Is(err, jetstream.ErrKeyRevisionMismatch)
}

func (l *Lease[Info]) release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	if l.revision != 0 {
		_ = l.table.bucket.Delete(ctx, l.key, jetstream.LastRevision(l.revision)) // if this fails, the lease expires
	}
}
