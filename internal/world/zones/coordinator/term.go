package coordinator

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/natsx/lease"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A term is one epoch. One goroutine does its work, and two others watch its leases and its hold on the database.
type term struct {
	*conductor
	ctx    context.Context
	end    context.CancelCauseFunc
	epoch  store.Epoch
	nodes  []zones.Card // by zone
	joined chan error
	dealt  atomic.Bool
	tick   atomic.Int64

	ledger *nature.Ledger
	turn   int // of the last order
	notes  notes
	crowd  error // why no tick can be played

	saved  store.Checkpoint // the newest
	saving schedule

	nextTick time.Time
}

var errNoWorld = errors.New(`there is no world yet; start one with "nature run" or "serve", and --nats`)

// runTerm returns why it ended.
func (c *conductor) runTerm(parent context.Context) error {
	t := &term{conductor: c, joined: make(chan error, 1), notes: notes{Pace: live.Pace{Rate: live.DefaultRate}}}
	t.ctx, t.end = context.WithCancelCause(parent)
	if err := t.claim(); err != nil {
		t.end(err)
		return err
	}
	var watches sync.WaitGroup
	watches.Go(func() { t.everyBeat(t.callRoll) })
	watches.Go(func() { t.everyBeat(t.hold) })
	err := t.restore()
	if err == nil {
		c.warned = ""
		t.log.Info("the world is ready", "nodes", len(t.nodes), "epoch", t.epoch.Number, "tick", t.ledger.Tick())
		err = t.play()
	}
	t.end(err)
	watches.Wait()
	if parent.Err() != nil && !errors.Is(context.Cause(parent), lease.ErrLost) {
		t.letGo()
	}
	return context.Cause(t.ctx)
}

// claim begins an epoch. The lease is proved after the last epoch is read, so a conductor that was frozen
// anywhere in here finds either its lease or that epoch gone.
func (t *term) claim() (err error) {
	var last store.Standing
	err = t.herald.await(theDatabase, func() error {
		if world, err := t.Store.WorldID(t.ctx); err != nil || world != t.World {
			return cmp.Or(err, ErrReplaced)
		}
		kept, err := t.Store.Checkpoints(t.ctx)
		if err == nil && len(kept) == 0 {
			return errNoWorld
		} else if err == nil {
			last, err = t.Store.Standing(t.ctx)
		}
		return err
	})
	if err == nil {
		t.nodes, err = t.conductor.nodes(t.ctx)
	}
	if err == nil {
		err = t.held.Renew(t.ctx)
	}
	if err != nil {
		return err
	}
	return t.herald.await(theDatabase, func() (err error) {
		t.epoch, err = t.Store.Claim(t.ctx, last.Epoch, t.holdTime())
		return err
	})
}

// holdTime outlasts a change of conductor.
func (t *term) holdTime() time.Duration { return 2 * t.leases.Length }

func (t *term) hold() {
	if err := t.epoch.Hold(t.ctx, t.holdTime(), int(t.tick.Load())); err != nil {
		t.end(err)
	}
}

// letGo lets a lone process in at once, when the node is stopped.
func (t *term) letGo() {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.ctx), 400*time.Millisecond)
	defer cancel()
	_ = t.epoch.Hold(ctx, 0, int(t.tick.Load())) // or the hold runs out
}
