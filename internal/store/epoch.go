package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"math"
	"time"
)

// Nodes cannot use the world's lock, because a frozen node would hold it for ever. Instead, the coordinator claims an
// epoch number, which is a fencing token. Each write is a single statement that checks that number. No transaction
// stays open between statements, so a frozen node holds no row locks either.

// Errors for a process that may not write the world.
var (
	ErrFenced  = errors.New("the world has passed to a newer epoch")
	ErrOnNodes = errors.New("nodes are running this world; " +
		"set LUDOPROBE_NATS to their broker's URL, or stop them and wait a few seconds")
)

// An Epoch writes to a shared MySQL store on behalf of one assignment of zones to nodes.
// Once a newer epoch has been claimed, all its writes fail with [ErrFenced].
type Epoch struct {
	Store  *Store
	Number int
}

// EpochState is what the latest epoch has recorded for the next one.
type EpochState struct {
	Epoch int
	Tick  int // the latest tick that the world is known to have reached
	Notes []byte
}

// intoEpochRow completes a statement that creates the one row of world_epoch, with a random token.
const intoEpochRow = " INTO world_epoch VALUES (1, ?, 0, 0, 0, '')"

// WorldID returns an ID for the world, which is the same for every process that uses this database.
func (s *Store) WorldID(ctx context.Context) (string, error) {
	var token, database string
	_, err := s.exec(ctx, "INSERT IGNORE"+intoEpochRow, rand.Text())
	if err == nil {
		err = s.read(ctx, "SELECT token, DATABASE() FROM world_epoch", nil, []any{&token, &database}, func() {})
	}
	return checksum([]byte(token + database))[:16], err // a copy of the database gets its own ID
}

// EpochState returns the state of the latest epoch.
func (s *Store) EpochState(ctx context.Context) (now EpochState, err error) {
	err = s.read(ctx, "SELECT epoch, tick, notes FROM world_epoch",
		nil, []any{&now.Epoch, &now.Tick, &now.Notes}, func() {})
	return now, err
}

// CheckUnlocked returns [ErrInUse] if a process holds the world's lock and does not release it within 2 s.
func (s *Store) CheckUnlocked(ctx context.Context) error {
	var free bool
	name := s.worldLock()
	err := s.read(ctx, "SELECT IF(GET_LOCK(?, 2), RELEASE_LOCK(?), 0)", []any{name, name}, []any{&free}, func() {})
	if err == nil && !free {
		return s.wrapError(ErrInUse)
	}
	return err
}

func (s *Store) worldLock() string { return s.engine.(sharedMySQL).lockName() }

// ClaimEpoch starts the epoch after last, and makes [Open] fail for the time given by hold. It fails if last is no
// longer the latest epoch, or if a process holds the world's lock.
func (s *Store) ClaimEpoch(ctx context.Context, last int, hold time.Duration) (Epoch, error) {
	claimed, err := Epoch{s, last}.exec(ctx,
		"UPDATE world_epoch SET epoch = epoch + 1, held_until = UNIX_TIMESTAMP() + ? WHERE IS_FREE_LOCK(?) AND epoch = ?",
		seconds(hold), s.worldLock())
	if err != nil {
		return Epoch{}, err
	}
	if !claimed {
		return Epoch{}, s.wrapError(ErrInUse)
	}
	e := Epoch{s, last + 1}
	// Delete the pieces of any checkpoint that was never committed.
	return e, e.remove(ctx, "world_pieces", "checkpoint > (SELECT COALESCE(MAX(number), 0) FROM world_checkpoints)")
}

func seconds(d time.Duration) int { return int(math.Ceil(d.Seconds())) }

// Renew makes [Open] fail for the given time from now, or allows it at once if hold is 0. It also records the tick
// that the world has reached.
func (e Epoch) Renew(ctx context.Context, hold time.Duration, tick int) error {
	_, err := e.exec(ctx,
		"UPDATE world_epoch SET held_until = UNIX_TIMESTAMP() + ?, tick = GREATEST(tick, ?) WHERE epoch = ?",
		seconds(hold), tick)
	return err
}

// SaveNotes records the tick, and state for the next epoch to read.
func (e Epoch) SaveNotes(ctx context.Context, tick int, notes []byte) error {
	_, err := e.exec(ctx, "UPDATE world_epoch SET tick = GREATEST(tick, ?), notes = ? WHERE epoch = ?", tick, notes)
	return err
}

// Log is like [Store.Log], but the caller must check the size of the action.
func (e Epoch) Log(ctx context.Context, a Action) error {
	_, err := e.exec(ctx, "INSERT INTO world_actions SELECT ?, ?, ?, ?"+fenceClause,
		a.Number, a.Tick, a.Data, a.checksum())
	return err
}

// fenceClause selects one row if the epoch is still the latest, and none otherwise. Its shared lock stops the epoch
// from changing until the statement has finished.
const fenceClause = " FROM world_epoch WHERE epoch = ? LOCK IN SHARE MODE"

func (e Epoch) remove(ctx context.Context, table, where string, args ...any) error {
	_, err := e.exec(ctx, "DELETE FROM "+table+" WHERE "+where+" AND EXISTS (SELECT 1"+fenceClause+")", args...)
	return err
}

// exec runs a statement whose last placeholder is the epoch number. If no row changed because the epoch is over, it
// returns [ErrFenced].
func (e Epoch) exec(ctx context.Context, statement string, args ...any) (changed bool, err error) {
	changed, err = e.Store.exec(ctx, statement, append(args, e.Number)...)
	if changed || err != nil {
		return changed, err
	}
	now, err := e.Store.EpochState(ctx)
	if err == nil && now.Epoch != e.Number {
		err = e.Store.wrapError(ErrFenced)
	}
	return false, err
}

func (s *Store) exec(ctx context.Context, statement string, args ...any) (changed bool, err error) {
	err = s.withConn(ctx, func(ctx context.Context, conn *sql.Conn) error {
		result, err := conn.ExecContext(ctx, statement, args...)
		if err != nil {
			return err
		}
		rows, err := result.RowsAffected()
		changed = rows > 0
		return err
	})
	return changed, err
}

// takeOverFromNodes ends the nodes' epoch, so that the process with the world's lock can run the world alone. It
// fails with [ErrOnNodes] if the nodes are still renewing the epoch. Every version of Ludoprobe does this when it opens
// a world, so the epoch also shows whether another process has had the world.
func (s *Store) takeOverFromNodes(ctx context.Context) error {
	if _, err := s.conn.ExecContext(ctx, "INSERT IGNORE"+intoEpochRow, rand.Text()); err != nil {
		return err
	}
	result, err := s.conn.ExecContext(ctx,
		"UPDATE world_epoch SET epoch = epoch + 1, notes = '' WHERE held_until <= UNIX_TIMESTAMP()")
	if err != nil {
		return err
	}
	if taken, err := result.RowsAffected(); err != nil || taken == 0 {
		return cmp.Or(err, ErrOnNodes)
	}
	s.epoch, err = readEpoch(ctx, s.conn)
	return err
}

func readEpoch(ctx context.Context, from querier) (epoch int, err error) {
	err = eachRow(ctx, from, "SELECT epoch FROM world_epoch", nil, []any{&epoch}, func() {})
	return epoch, err
}

// RecordTick notes the tick that a world in one process has reached, for [Store.EpochState] to return.
func (s *Store) RecordTick(ctx context.Context, tick int) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if !s.isMySQL() { // in MySQL, Open has created the row
			if _, err := tx.ExecContext(ctx, "INSERT OR IGNORE"+intoEpochRow, rand.Text()); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, "UPDATE world_epoch SET tick = ?", tick)
		return err
	})
}
