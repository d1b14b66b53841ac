package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"time"
)

// The world's lock ends with its MySQL connection. A store that loses the connection takes the lock again, and carries
// on only if the stored world is exactly as it left it.

// pollInterval is how often the connection is tested, or an attempt is made to replace it.
const pollInterval = 500 * time.Millisecond

// A position identifies the stored world by its newest checkpoint and its last action. Every write of a world changes
// it, whichever version of Ludoprobe makes the write.
type position struct{ checkpoint, action numberedRow }

type numberedRow struct {
	number   int
	checksum string
}

// readPosition uses one statement, so that it sees one state of the database even without the lock.
func readPosition(ctx context.Context, from querier) (p position, err error) {
	const query = `
		SELECT * FROM (SELECT 1, number, checksum FROM world_checkpoints ORDER BY number DESC LIMIT 1) AS c UNION ALL
		SELECT * FROM (SELECT 0, number, checksum FROM world_actions ORDER BY number DESC LIMIT 1) AS a`
	var isCheckpoint bool
	var row numberedRow
	err = eachRow(ctx, from, query, nil, []any{&isCheckpoint, &row.number, &row.checksum}, func() {
		if isCheckpoint {
			p.checkpoint = row
		} else {
			p.action = row
		}
	})
	return p, err
}

// writeWorld is like write, for a change to the checkpoints or the action log. It keeps track of the position.
func (s *Store) writeWorld(ctx context.Context, change func(context.Context, *sql.Tx) error) error {
	if s.shared {
		return s.write(ctx, change)
	}
	uncertain := false
	err := s.withRetry(ctx, func(ctx context.Context, conn *sql.Conn) error {
		uncertain = false // any earlier attempt has been settled
		err := s.transact(ctx, conn, func(ctx context.Context, tx *sql.Tx) error {
			if err := change(ctx, tx); err != nil {
				return err
			}
			next, err := readPosition(ctx, tx)
			if err == nil {
				s.unconfirmed = &next
				uncertain = true
			}
			return err
		})
		if err == nil {
			s.position = *s.unconfirmed
			s.unconfirmed = nil
		}
		return err
	})
	if uncertain && err != nil && !errors.Is(err, ErrFull) {
		return unconfirmedError{err}
	}
	return err
}

// An unconfirmedError is the failure of a commit that the database may still have made.
type unconfirmedError struct{ error }

func (e unconfirmedError) Unwrap() error { return e.error }

// claimWorld records the state in which the world was found, once its lock has first been taken.
func (s *Store) claimWorld(ctx context.Context) (err error) {
	if s.isMySQL() {
		if err := s.takeOverFromNodes(ctx); err != nil {
			return err
		}
	}
	s.position, err = readPosition(ctx, s.conn)
	return err
}

// withLockedConn calls work with the connection that holds the lock. The caller must hold s.busy.
func (s *Store) withLockedConn(ctx context.Context, work func(context.Context, *sql.Conn) error) error {
	if err := s.restore(ctx); err != nil {
		return err
	}
	// Drivers cancel a query by closing its connection, which would release the world's lock.
	ctx = context.WithoutCancel(ctx)
	err := work(ctx, s.conn)
	if err != nil && s.isMySQL() && (isDisconnection(err) || s.conn.PingContext(ctx) != nil) {
		s.disconnect()
		return disconnection(err)
	}
	return err
}

// restore replaces a lost connection, and settles an unconfirmed commit. It records whether that worked.
func (s *Store) restore(ctx context.Context) (err error) {
	switch {
	case errors.Is(s.health.outage(), ErrTaken):
		return ErrTaken
	case s.conn != nil && s.unconfirmed == nil:
		return nil
	case s.conn == nil:
		err = s.reconnect(ctx)
	default:
		err = s.settle(context.WithoutCancel(ctx))
	}
	if !s.isMySQL() {
		return err
	}
	if err != nil {
		s.disconnect()
	}
	if ctx.Err() == nil || err == nil {
		s.setOutage(err)
	}
	return err
}

func (s *Store) reconnect(ctx context.Context) (err error) {
	if s.conn, err = s.db.Conn(ctx); err != nil {
		return disconnection(err)
	}
	lockErr := s.engine.lock(ctx, s.conn)
	if lockErr != nil && !errors.Is(lockErr, ErrInUse) {
		return lockErr
	}
	// If the other process only reads the world, this one can continue after it.
	if _, err := s.checkUnchanged(ctx); err != nil {
		return err
	}
	if lockErr != nil {
		return errBorrowed
	}
	if err := s.settle(ctx); err != nil {
		return err
	}
	err = s.takeOverFromNodes(ctx)
	if errors.Is(err, ErrOnNodes) {
		return errBorrowed
	}
	return err
}

// checkUnchanged returns the stored position, or [ErrTaken] if this store did not write it.
func (s *Store) checkUnchanged(ctx context.Context) (position, error) {
	version, err := s.version(ctx)
	if err != nil {
		return position{}, err
	}
	if version != latestVersion() {
		return position{}, ErrTaken
	}
	now, err := readPosition(ctx, s.conn)
	if err == nil && now != s.position && (s.unconfirmed == nil || now != *s.unconfirmed) {
		err = ErrTaken
	}
	return now, err
}

// settle finds out whether an unconfirmed commit was made. A checkpoint is kept. An action is deleted, because its
// caller got an error and did not apply it.
func (s *Store) settle(ctx context.Context) error {
	now, err := s.checkUnchanged(ctx)
	switch {
	case err != nil:
		return err
	case now.checkpoint != s.position.checkpoint:
		s.position = now
	case now != s.position:
		epoch, err := readEpoch(ctx, s.conn)
		if err != nil {
			return err
		}
		if s.isMySQL() && epoch != s.epoch {
			return ErrTaken // another process has opened the world, and may have shown or acknowledged the action
		}
		if _, err := s.conn.ExecContext(ctx, "DELETE FROM world_actions WHERE number = ?", now.action.number); err != nil {
			return err
		}
	}
	s.unconfirmed = nil
	return nil
}

// disconnect closes the connection instead of returning it to the pool, which releases the lock.
func (s *Store) disconnect() {
	if s.conn != nil {
		_ = s.conn.Raw(func(any) error { return driver.ErrBadConn })
		s.conn = nil
	}
}

// keepConnected tests the connection and replaces it when necessary, until the context ends. This also keeps the
// connection from reaching the server's idle time-out.
func (s *Store) keepConnected(ctx context.Context) {
	ping := func(ctx context.Context, conn *sql.Conn) error { return conn.PingContext(ctx) }
	for !errors.Is(s.health.outage(), ErrTaken) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
		}
		_ = s.exclusively(ctx, func() error { // restore records any failure
			if s.conn != nil && s.withLockedConn(ctx, ping) == nil {
				return nil
			}
			return s.restore(ctx)
		})
	}
}

// Retry calls request, and repeats it for as long as it fails because a MySQL server is away, up to the given time.
// If onWait is not nil, it is called with the first such failure. The request is made once even if ctx has ended.
func Retry(ctx context.Context, limit time.Duration, onWait func(error), request func() error) error {
	err := request()
	if isTemporary(err) && onWait != nil && ctx.Err() == nil {
		onWait(err)
	}
	uncertain := false
	for start := time.Now(); ; err = request() {
		uncertain = uncertain || IsUnconfirmed(err)
		if !isTemporary(err) || ctx.Err() != nil || time.Since(start) >= limit {
			break
		}
		select {
		case <-ctx.Done():
		case <-time.After(pollInterval / 2):
		}
	}
	if uncertain && err != nil {
		return unconfirmedError{err}
	}
	return err
}

// IsUnconfirmed reports whether a write of the world failed so late that the database may have stored it. An open
// store deletes such an action when it reconnects, but a process that ends before then leaves it in the log.
func IsUnconfirmed(err error) bool {
	_, unconfirmed := errors.AsType[unconfirmedError](err)
	return unconfirmed
}

func isTemporary(err error) bool {
	return errors.Is(err, errDisconnected) || errors.Is(err, errBorrowed)
}
