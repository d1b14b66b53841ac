package coordinator

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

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
