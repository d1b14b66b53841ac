package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"math"
	"time"
)

// Nodes cannot hold a world by its lock, which a frozen one would keep for ever. They claim an epoch, and hold
// it for a time. Each of their writes is one statement that checks the epoch, so a frozen node holds no rows either.

// What keeps a writer out.
var (
	ErrFenced  = errors.New("the world has passed to a newer epoch")
	ErrOnNodes = errors.New("nodes are running this world; reach it with --nats, or stop them and wait a few seconds")
)

// An Epoch is one dealing of a world to nodes, on a shared MySQL store. Once the next has been claimed, every write fails with ErrFenced.
type Epoch struct {
	Store  *Store
	Number int
}

// EpochState is what the latest epoch left.
type EpochState struct {
	Epoch int
	Tick  int // that the world is known to have reached
	Notes []byte
}

// WorldID returns a name for the world that all who share this database agree on.
func (s *Store) WorldID(ctx context.Context) (string, error) {
	var token, database string
	_, err := s.exec(ctx, "INSERT IGNORE INTO world_epoch VALUES (1, ?, 0, 0, 0, '')", rand.Text())
	if err == nil {
		err = s.read(ctx, "SELECT token, DATABASE() FROM world_epoch", nil, []any{&token, &database}, func() {})
	}
	return checksum([]byte(token + database))[:16], err // a copy under another name is another world
}

// EpochState says which epoch is the latest.
func (s *Store) EpochState(ctx context.Context) (now EpochState, err error) {
	err = s.read(ctx, "SELECT epoch, tick, notes FROM world_epoch", nil, []any{&now.Epoch, &now.Tick, &now.Notes}, func() {})
	return now, err
}

// CheckUnlocked returns ErrInUse if a lone process runs the world, and does not let go of it within 2 s.
func (s *Store) CheckUnlocked(ctx context.Context) error {
	var free bool
	name := s.worldLock()
	err := s.read(ctx, "SELECT IF(GET_LOCK(?, 2), RELEASE_LOCK(?), 0)", []any{name, name}, []any{&free}, func() {})
	if err == nil && !free {
		return s.failure(ErrInUse)
	}
	return err
}

func (s *Store) worldLock() string { return s.engine.(sharedServer).lockName() }

// ClaimEpoch begins the epoch after the last, if that is still the last and no lone process runs the world.
func (s *Store) ClaimEpoch(ctx context.Context, last int, hold time.Duration) (Epoch, error) {
	claimed, err := Epoch{s, last}.exec(ctx,
		"UPDATE world_epoch SET epoch = epoch + 1, held_until = UNIX_TIMESTAMP() + ? WHERE IS_FREE_LOCK(?) AND epoch = ?", seconds(hold), s.worldLock())
	if err != nil {
		return Epoch{}, err
	}
	if !claimed {
		return Epoch{}, s.failure(ErrInUse)
	}
	e := Epoch{s, last + 1}
	return e, e.remove(ctx, "world_pieces", "checkpoint > (SELECT COALESCE(MAX(number), 0) FROM world_checkpoints)") // of one that was never finished
}

func seconds(d time.Duration) int { return int(math.Ceil(d.Seconds())) }

// Renew keeps lone processes out for a time from now, or lets them in if that is 0. It notes how far the world has come.
func (e Epoch) Renew(ctx context.Context, hold time.Duration, tick int) error {
	_, err := e.exec(ctx, "UPDATE world_epoch SET held_until = UNIX_TIMESTAMP() + ?, tick = GREATEST(tick, ?) WHERE epoch = ?", seconds(hold), tick)
	return err
}

// SaveNotes leaves notes for the next epoch.
func (e Epoch) SaveNotes(ctx context.Context, tick int, notes []byte) error {
	_, err := e.exec(ctx, "UPDATE world_epoch SET tick = GREATEST(tick, ?), notes = ? WHERE epoch = ?", tick, notes)
	return err
}

// Log is as [Store.Log], for an action whose size has been checked.
func (e Epoch) Log(ctx context.Context, a Action) error {
	_, err := e.exec(ctx, "INSERT INTO world_actions SELECT ?, ?, ?, ?"+fence, a.Number, a.Tick, a.Data, a.checksum())
	return err
}

// fence finds one row while the epoch lasts, and keeps it from ending until the statement has.
const fence = " FROM world_epoch WHERE epoch = ? LOCK IN SHARE MODE"

func (e Epoch) remove(ctx context.Context, table, where string, args ...any) error {
	_, err := e.exec(ctx, "DELETE FROM "+table+" WHERE "+where+" AND EXISTS (SELECT 1"+fence+")", args...)
	return err
}

// exec runs a statement whose last argument is the epoch.
func (e Epoch) exec(ctx context.Context, statement string, args ...any) (changed bool, err error) {
	if changed, err = e.Store.exec(ctx, statement, append(args, e.Number)...); changed || err != nil {
		return changed, err
	}
	now, err := e.Store.EpochState(ctx)
	if err == nil && now.Epoch != e.Number {
		err = e.Store.failure(ErrFenced)
	}
	return false, err
}

func (s *Store) exec(ctx context.Context, statement string, args ...any) (changed bool, err error) {
	err = s.use(ctx, func(ctx context.Context, conn *sql.Conn) error {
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

// takeFromNodes ends the nodes' epoch for a lone process, which has the lock, unless they still hold it.
func (s *Store) takeFromNodes(ctx context.Context) error {
	if _, isServer := s.engine.(server); !isServer {
		return nil
	}
	held := false
	taken, err := s.exec(ctx, "UPDATE world_epoch SET epoch = epoch + 1, tick = 0, notes = '' WHERE held_until <= UNIX_TIMESTAMP()")
	if err == nil && !taken {
		err = s.read(ctx, "SELECT epoch > 0 FROM world_epoch", nil, []any{&held}, func() {})
	}
	if held {
		return s.failure(ErrOnNodes)
	}
	return err
}
