package coordinator

import (
	"encoding/json"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// signed returns an action as the log keeps it, with its receipt as one more key. So one write stores both.
func signed(action zones.Once[nature.Action]) (data []byte, err error) {
	var fields map[string]json.RawMessage
	if data, err = json.Marshal(action.What); err == nil {
		err = json.Unmarshal(data, &fields)
	}
	if err == nil {
		fields["receipt"], err = json.Marshal(action.Receipt)
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}

// unsigned is the other way round. A lone process's actions have no receipts.
func unsigned(data []byte) (action zones.Once[nature.Action], err error) {
	var more struct{ Receipt string }
	if err = json.Unmarshal(data, &more); err == nil {
		err = json.Unmarshal(data, &action.What)
	}
	action.Receipt = more.Receipt
	return action, err
}

func (t *term) act(action zones.Once[nature.Action]) error {
	data, err := signed(action)
	if err != nil {
		return err
	}
	entry := store.Action{Number: t.ledger.Actions() + 1, Tick: t.ledger.Tick(), Data: data}
	if err := entry.CheckSize(); err != nil {
		return err
	}
	return t.ledger.Act(action.What, func() error {
		t.notes.add(action.Receipt, live.Moment{Tick: entry.Tick, Actions: entry.Number})
		return t.write(func() error { return t.epoch.Log(t.ctx, entry) })
	})
}

func (t *term) setPace(pace zones.Once[live.Pace]) error {
	if err := pace.What.Check(); err != nil {
		return err
	}
	t.notes.add(pace.Receipt, t.now())
	t.notes.Pace, t.nextTick = pace.What, time.Now()
	return t.note(t.ledger.Tick())
}

// stepOnce notes the tick first. If the term ends then, the next one plays it.
func (t *term) stepOnce(request zones.Once[zones.None]) error {
	if t.crowd != nil {
		return t.crowd
	}
	t.notes.add(request.Receipt, t.now())
	t.notes.Pace.Paused = true
	if err := t.note(t.ledger.Tick() + 1); err != nil {
		return err
	}
	return t.step()
}
