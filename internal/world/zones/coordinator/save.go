package coordinator

import (
	"bytes"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A lost node costs the work since the last checkpoint, so that is kept short, unless saving would
// take over a twentieth of the time.
const (
	mostWork, longestWait = 2 * time.Second, 10 * time.Second
	waitPerSave           = 20
)

// A schedule says when a checkpoint is due.
type schedule struct {
	last         time.Time
	cost, worked time.Duration
}

func (s *schedule) restart(cost time.Duration) { *s = schedule{last: time.Now(), cost: cost} }

func (s *schedule) due() bool {
	waited := time.Since(s.last)
	return waited > waitPerSave*s.cost && (s.worked > mostWork || waited > longestWait)
}

// save stores a checkpoint, unless the newest is up to date.
func (t *term) save() error {
	c := store.Checkpoint{Number: t.saved.Number + 1, Tick: t.ledger.Tick(), Actions: t.ledger.Actions()}
	if c.Tick == t.saved.Tick && c.Actions == t.saved.Actions {
		return nil
	}
	start := time.Now()
	if _, err := askAll(t, zones.SaveZone, c); err != nil {
		return err
	}
	if err := t.note(c.Tick); err != nil { // the receipts, before their actions leave the log
		return err
	}
	err := t.write(func() error {
		var ledger bytes.Buffer
		if err := t.ledger.Encode(&ledger); err != nil {
			return err
		}
		if err := t.epoch.SavePiece(t.ctx, c, 0, ledger.Bytes()); err != nil {
			return err
		}
		return t.epoch.Finish(t.ctx, c, t.saved)
	})
	// One slow save may only have met a paused database.
	t.saving.restart(min(time.Since(start), 2*t.saving.cost+mostWork/waitPerSave))
	t.saved = c
	return err
}

// write makes a change to the database. If it fails, nobody knows what was stored, so the term ends and the next one reads it.
func (t *term) write(change func() error) error {
	err := t.herald.await(theDatabase, change)
	if err != nil {
		t.end(err)
	}
	return err
}
