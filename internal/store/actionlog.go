package store

import (
	"context"
	"database/sql"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// maxActionSize is the size limit of an action, which must fit in one MySQL packet.
const maxActionSize = 2 << 20

// An Action is one entry of the log.
type Action struct {
	Number int // from 1, with no gaps
	Tick   int // it was applied when this many ticks had passed
	Data   []byte
}

func (a Action) checksum() string { return checksum(a.Data, a.Number, a.Tick) }

// CheckSize returns a fault if the action is too large for the log.
func (a Action) CheckSize() error {
	if len(a.Data) > maxActionSize {
		return fault.Newf("this action is too large to store; the maximum is %d MiB", maxActionSize>>20)
	}
	return nil
}

// Log appends an action. Once it has returned nil, the action survives any crash.
func (s *Store) Log(ctx context.Context, a Action) error {
	if err := a.CheckSize(); err != nil {
		return err
	}
	return s.writeWorld(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "INSERT INTO world_actions VALUES (?, ?, ?, ?)",
			a.Number, a.Tick, a.Data, a.checksum())
		return err
	})
}

// ActionsAfter returns the actions that were applied after a checkpoint, in order.
func (s *Store) ActionsAfter(ctx context.Context, c Checkpoint) (log []Action, err error) {
	var a Action
	var sums []string
	var sum string
	err = s.read(ctx, "SELECT number, tick, data, checksum FROM world_actions WHERE number > ? ORDER BY number",
		[]any{c.Actions}, []any{&a.Number, &a.Tick, &a.Data, &sum}, func() {
			log = append(log, a)
			sums = append(sums, sum)
		})
	if err != nil {
		return nil, err
	}
	for i, a := range log {
		expected := c.Actions + 1 + i
		if a.Number != expected || a.checksum() != sums[i] {
			return nil, fault.Atf(s.visibleName(), 0,
				"action %d of the log is damaged; nothing was changed, so restore a backup", expected)
		}
	}
	return log, nil
}
