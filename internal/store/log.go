package store

import (
	"context"
	"database/sql"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// maxActionSize is the most bytes that an action may have, since it goes to MySQL in one packet.
const maxActionSize = 2 << 20

// An Action is one entry of the log.
type Action struct {
	Number int // from 1, with no gaps
	Tick   int // it was taken when this many ticks had passed
	Data   []byte
}

func (a Action) checksum() string { return checksum(a.Data, a.Number, a.Tick) }

// CheckSize refuses an action that the log cannot take.
func (a Action) CheckSize() error {
	if len(a.Data) > maxActionSize {
		return fault.Newf("this action is too large to store; the most is %d MiB", maxActionSize>>20)
	}
	return nil
}

// Log appends an action. Once it has returned nil, the action outlives any crash.
func (s *Store) Log(ctx context.Context, a Action) error {
	if err := a.CheckSize(); err != nil {
		return err
	}
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "INSERT INTO world_actions VALUES (?, ?, ?, ?)", a.Number, a.Tick, a.Data, a.checksum())
		return err
	})
}

// ActionsAfter returns the actions that were taken after a checkpoint, in order.
func (s *Store) ActionsAfter(ctx context.Context, c Checkpoint) (log []Action, err error) {
	var a Action
	var sums []string
	var sum string
	err = s.read(ctx, "SELECT number, tick, data, checksum FROM world_actions WHERE number > ? ORDER BY number",
		[]any{c.Actions}, []any{&a.Number, &a.Tick, &a.Data, &sum}, func() { log, sums = append(log, a), append(sums, sum) })
	if err != nil {
		return nil, err
	}
	for i, a := range log {
		if due := c.Actions + 1 + i; a.Number != due || a.checksum() != sums[i] {
			return nil, fault.Atf(s.Name(), 0, "action %d of the log is damaged, and nothing was changed; restore a copy", due)
		}
	}
	return log, nil
}
