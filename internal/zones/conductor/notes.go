package conductor

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/live"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/zones"
)

// A request whose answer was lost comes again within a second of the next term, long before this many others.
const receiptsKept = 1000

// notes are what one term leaves to the next, besides the world.
type notes struct {
	Pace     live.Pace `json:"pace"`
	Receipts []receipt `json:"receipts"` // of the latest requests that were carried out
}

type receipt struct {
	ID string `json:"id"`
	live.Moment
}

func (n *notes) find(id string) (at live.Moment, done bool) {
	if i := slices.IndexFunc(n.Receipts, func(r receipt) bool { return r.ID == id }); i >= 0 {
		return n.Receipts[i].Moment, true
	}
	return at, false
}

func (n *notes) add(id string, at live.Moment) {
	if _, done := n.find(id); id != "" && !done {
		n.Receipts = append(n.Receipts[max(0, len(n.Receipts)+1-receiptsKept):], receipt{id, at})
	}
}

// note stores the notes, and a tick that the next term must reach.
func (t *term) note(tick int) error {
	return t.write(func() error {
		text, err := json.Marshal(t.notes)
		if err != nil {
			return err
		}
		return t.epoch.Note(t.ctx, tick, text)
	})
}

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
