package conductor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/cluster/lease"
	"github.com/ludoprobe/ludoprobe/internal/live"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/zones"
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

// restore brings the zones from the newest checkpoint to where the world was, so that nobody sees it go back.
func (t *term) restore() error {
	t.herald.begin(t.epoch.Number)
	reached, log, err := t.read()
	if err != nil {
		return err
	}
	played, err := t.deal()
	if err != nil {
		return err
	}
	pieces, err := zones.Pieces(t.ctx, t.Store, t.saved.Number)
	if err == nil {
		t.ledger, err = nature.OpenLedger(pieces, len(t.nodes), t.order)
	}
	if err != nil {
		return err
	}
	t.herald.fail(errors.New("the zones are catching up"))
	t.saving.restart(0)
	for _, entry := range log {
		if err := t.replay(entry); err != nil {
			return err
		}
	}
	return t.catchUp(max(reached, played))
}

// read takes what the last epoch left, which can no longer change.
func (t *term) read() (reached int, log []store.Action, err error) {
	err = t.herald.await(theDatabase, func() error {
		left, err := t.Store.Standing(t.ctx)
		if reached = left.Tick; err == nil && len(left.Notes) > 0 {
			err = json.Unmarshal(left.Notes, &t.notes)
		}
		if err != nil {
			return err
		}
		kept, err := t.Store.Checkpoints(t.ctx)
		if len(kept) == 0 {
			return cmp.Or(err, errNoWorld)
		}
		t.saved = kept[0]
		log, err = t.Store.ActionsAfter(t.ctx, t.saved)
		return err
	})
	return reached, log, err
}

func (t *term) order(text []byte) ([][]byte, error) {
	t.turn++
	return askAll(t, zones.Obey, zones.Order{Turn: t.turn, Text: text})
}

func (t *term) replay(entry store.Action) error {
	if err := t.catchUp(entry.Tick); err != nil {
		return err
	}
	action, err := unsigned(entry.Data)
	if err == nil {
		err = t.ledger.Act(action.What, nil)
	}
	if err != nil {
		return fmt.Errorf("action %d of the log cannot be taken: %w", entry.Number, err)
	}
	t.notes.add(action.Receipt, t.now())
	return nil
}

func (t *term) catchUp(tick int) error {
	for t.ledger.Tick() < tick && t.crowd == nil && t.ctx.Err() == nil {
		_ = t.step() // a failure ends the term, unless it is the crowd
	}
	return context.Cause(t.ctx)
}
