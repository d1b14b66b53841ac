package coordinator

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/natsx/lease"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// releaseTimeout limits the last write of a node that is shutting down, so that Ctrl-C stays quick.
const releaseTimeout = 400 * time.Millisecond

// An epoch is the coordinator's state during one assignment of zones. One goroutine plays the ticks and serves
// the requests. A second one watches the nodes' leases, and a third renews the reservation of the database.
type epoch struct {
	*coordinator
	ctx context.Context
	end context.CancelCauseFunc

	// These are fixed once the epoch has been claimed.
	number int
	writer store.Epoch       // its writes fail once a later epoch has been claimed
	nodes  []zones.LeaseInfo // by zone

	// These are shared with the background goroutines.
	nodeJoined    chan error
	zonesAssigned atomic.Bool
	tick          atomic.Int64

	ledger      *nature.Ledger
	ordersSent  int
	state       persistentState
	overcrowded error // set if the world has too many bugs to play another tick
	pacer       runner.Pacer

	checkpoint  store.Checkpoint // the newest
	checkpoints *runner.CheckpointSchedule
}

var errNoWorld = errors.New(`there is no world yet; start one with "nature run" or "serve", using the same broker`)

// runEpoch runs one epoch, and returns the reason why it ended.
func (c *coordinator) runEpoch(parent context.Context) error {
	e := &epoch{
		coordinator: c,
		nodeJoined:  make(chan error, 1),
		state:       persistentState{Pace: live.Pace{Rate: live.DefaultRate}},
	}
	e.ctx, e.end = context.WithCancelCause(parent)
	if err := e.claim(); err != nil {
		e.end(err)
		return err
	}

	var background sync.WaitGroup
	background.Go(func() { e.repeatUntilEnd(e.checkMembership) })
	background.Go(func() { e.repeatUntilEnd(e.renewReservation) })
	err := e.restore()
	if err == nil {
		c.lastWarning = ""
		e.log.Info("the world is ready", "nodes", len(e.nodes), "epoch", e.number, "tick", e.ledger.Tick())
		err = e.play()
	}
	e.end(err)
	background.Wait()

	shuttingDown := parent.Err() != nil && !errors.Is(context.Cause(parent), lease.ErrLost)
	if shuttingDown {
		e.releaseReservation()
	}
	return context.Cause(e.ctx)
}

// claim increments the epoch in the database, by compare-and-set.
//
// The lease is renewed between reading the previous epoch and claiming the next. If this process freezes at any point
// and another coordinator takes over, then either the renewal or the claim fails.
func (e *epoch) claim() error {
	var previous int
	err := e.status.waitForDatabase(func() (err error) {
		previous, err = e.readPreviousEpoch()
		return err
	})
	if err != nil {
		return err
	}
	e.nodes, err = e.listNodes(e.ctx)
	if err != nil {
		return err
	}
	if err := e.ownLease.Renew(e.ctx); err != nil {
		return err
	}
	return e.status.waitForDatabase(func() (err error) {
		e.writer, err = e.Store.ClaimEpoch(e.ctx, previous, e.reservationLength())
		e.number = e.writer.Number
		return err
	})
}

// readPreviousEpoch checks that the database holds the session's world, and returns the number of its latest epoch.
func (e *epoch) readPreviousEpoch() (int, error) {
	worldID, err := e.Store.WorldID(e.ctx)
	if err != nil {
		return 0, err
	}
	if worldID != e.WorldID {
		return 0, ErrReplaced
	}
	if _, err := e.newestCheckpoint(); err != nil {
		return 0, err
	}
	latest, err := e.Store.EpochState(e.ctx)
	return latest.Epoch, err
}

// repeatUntilEnd calls f at the interval at which leases are renewed, until the epoch ends.
func (e *epoch) repeatUntilEnd(f func()) {
	for {
		select {
		case <-e.ctx.Done():
			return
		case <-time.After(e.leases.RenewInterval()):
			f()
		}
	}
}

// reservationLength is how long the database stays reserved for the nodes, which keeps a single process from opening
// the world. It is long enough to cover a change of coordinator.
func (e *epoch) reservationLength() time.Duration { return 2 * e.leases.Length }

// renewReservation extends the reservation, and records the current tick.
func (e *epoch) renewReservation() {
	if err := e.writer.Renew(e.ctx, e.reservationLength(), int(e.tick.Load())); err != nil {
		e.end(err)
	}
}

// releaseReservation lets a single process open the world without waiting for the reservation to expire.
func (e *epoch) releaseReservation() {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(e.ctx), releaseTimeout)
	defer cancel()
	_ = e.writer.Renew(ctx, 0, int(e.tick.Load())) // if this fails, the reservation expires by itself
}

// write calls f, which changes the database. After a failure it is unknown whether the change was stored,
// so the epoch ends, and the next one reads what is there.
func (e *epoch) write(f func() error) error {
	err := e.status.waitForDatabase(f)
	if err != nil {
		e.end(err)
	}
	return err
}
