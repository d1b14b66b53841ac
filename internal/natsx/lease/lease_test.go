package lease

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"
)

// failAfter is how long a test waits for something. Only a failing test waits that long.
const failAfter = time.Minute

func wantLost(t *testing.T, err error) {
	t.Helper()
	if !errors.Is(err, ErrLost) {
		t.Fatalf("got error %v, want %v", err, ErrLost)
	}
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	deadline := time.Now().Add(failAfter)
	for !condition() {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func renewEventually(t *testing.T, l *Lease[string]) {
	t.Helper()
	eventually(t, l.info+" holds the lease", func() bool { return l.Renew(t.Context()) == nil })
}

// A holder runs Table.Hold in the background.
type holder struct {
	started chan context.Context // receives the work's context each time the lease is taken
	stop    func()               // ends Hold, and waits for it to return
}

func startHolder(t *testing.T, table *Table[string], name string) holder {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	h := holder{
		started: make(chan context.Context, 100),
		stop: func() {
			cancel()
			running.Wait()
		},
	}
	running.Go(func() {
		table.Hold(ctx, "key", name, func(ctx context.Context, _ *Lease[string]) {
			h.started <- ctx
			<-ctx.Done()
		})
	})
	t.Cleanup(h.stop)
	return h
}

func (h holder) waitForWork(t *testing.T) context.Context {
	t.Helper()
	eventually(t, "the work starts", func() bool { return len(h.started) > 0 })
	return <-h.started
}

func waitForLoss(work context.Context, t *testing.T) {
	t.Helper()
	eventually(t, "the work is cancelled", func() bool { return work.Err() != nil })
	wantLost(t, context.Cause(work))
}

func TestAKeyHasOneHolder(t *testing.T) {
	table := newTable(t, time.Hour)
	ada := table.newLease("key", "Ada")
	bob := table.newLease("key", "Bob")
	must(t, ada.Renew(t.Context()))
	wantLost(t, bob.Renew(t.Context()))
	must(t, ada.Renew(t.Context()))
	must(t, table.newLease("other", "Cy").Renew(t.Context()))

	bob.release(t.Context()) // has no effect, as Bob is not the holder
	wantHeld(t, table, map[string]string{"key": "Ada", "other": "Cy"})
}

func TestRenewalSurvivesALostAcknowledgement(t *testing.T) {
	table := newTable(t, time.Hour)
	ada := table.newLease("key", "Ada")
	for range 2 { // first when taking the lease, and then when extending it
		before := ada.revision
		must(t, ada.Renew(t.Context()))
		ada.revision = before
		must(t, ada.Renew(t.Context()))
	}
}

func TestALeaseThatIsNotRenewedExpires(t *testing.T) {
	t.Parallel()
	table := newTable(t, time.Second)
	ada := table.newLease("key", "Ada")
	renewEventually(t, ada)
	renewEventually(t, table.newLease("key", "Bob"))
	eventually(t, "Ada learns of the loss", func() bool { return errors.Is(ada.Renew(t.Context()), ErrLost) })
}

func TestHoldRenewsAndThenReleases(t *testing.T) {
	t.Parallel()
	table := newTable(t, time.Hour)
	ada := startHolder(t, table, "Ada")
	work := ada.waitForWork(t)
	bob := startHolder(t, table, "Bob")

	_, first, err := table.get(t.Context(), "key")
	must(t, err)
	eventually(t, "the lease is renewed", func() bool {
		_, revision, _ := table.get(t.Context(), "key")
		return revision > first
	})
	if work.Err() != nil || len(bob.started) > 0 {
		t.Fatalf("Ada's work has error %v, and Bob's has started %d times", work.Err(), len(bob.started))
	}

	ada.stop()
	bob.waitForWork(t) // the lease would take an hour to expire
	wantHeld(t, table, map[string]string{"key": "Bob"})
}

func TestHoldStopsTheWorkWhileAnotherHasTheKey(t *testing.T) {
	t.Parallel()
	table := newTable(t, time.Hour)
	ada := startHolder(t, table, "Ada")
	work := ada.waitForWork(t)

	_, err := table.bucket.PutString(t.Context(), "key", `{"holder": "someone else", "card": "Bob"}`)
	must(t, err)
	waitForLoss(work, t)
	wantHeld(t, table, map[string]string{"key": "Bob"})

	must(t, table.bucket.Delete(t.Context(), "key"))
	ada.waitForWork(t)
}

func TestHoldStopsTheWorkWhenTheBrokerIsUnreachable(t *testing.T) {
	t.Parallel()
	table := newTable(t, time.Second)
	work := startHolder(t, table, "Ada").waitForWork(t)
	table.conn.Close()
	waitForLoss(work, t)
}
