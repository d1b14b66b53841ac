package coordinator

import (
	"encoding/json"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/world/live"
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
