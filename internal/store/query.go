package store

import (
	"context"
	"database/sql"
)

// withConn calls work with a connection. The work must use the context that it is given.
func (s *Store) withConn(ctx context.Context, work func(context.Context, *sql.Conn) error) error {
	return s.attempt(ctx, work, func() bool { return false })
}

// withRetry is like withConn, but if the connection is lost, it repeats the work once on a new one.
func (s *Store) withRetry(ctx context.Context, work func(context.Context, *sql.Conn) error) error {
	return s.attempt(ctx, work, func() bool { return true })
}

func (s *Store) attempt(ctx context.Context, work func(context.Context, *sql.Conn) error, mayRepeat func() bool) error {
	twice := func(use func(context.Context, func(context.Context, *sql.Conn) error) error) error {
		started := false
		err := use(ctx, func(ctx context.Context, conn *sql.Conn) error {
			started = true
			return work(ctx, conn)
		})
		if started && isDisconnection(err) && ctx.Err() == nil && mayRepeat() {
			err = use(ctx, work)
		}
		return s.wrapError(err)
	}
	if s.shared {
		return twice(s.withPooledConn)
	}
	// During an outage only keepConnected tries to connect, so that requests do not queue up behind the attempts.
	if err := s.health.outage(); err != nil {
		return s.wrapError(err)
	}
	return s.exclusively(ctx, func() error {
		if err := s.health.outage(); err != nil {
			return s.wrapError(err)
		}
		return twice(s.withLockedConn)
	})
}

// exclusively calls f while it holds s.busy.
func (s *Store) exclusively(ctx context.Context, f func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case s.busy <- struct{}{}:
		defer func() { <-s.busy }()
		return f()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Store) withPooledConn(ctx context.Context, work func(context.Context, *sql.Conn) error) error {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	err = work(ctx, conn)
	_ = conn.Close()
	if err == nil {
		s.logRecovery()
	} else if isDisconnection(err) { // the idle connections were probably lost too
		s.db.SetMaxIdleConns(0)
		s.db.SetMaxIdleConns(poolSize)
	}
	return err
}

// write runs change in a transaction, and returns once that is committed to disk. It may run the change twice.
func (s *Store) write(ctx context.Context, change func(context.Context, *sql.Tx) error) error {
	return s.withRetry(ctx, func(ctx context.Context, conn *sql.Conn) error { return s.transact(ctx, conn, change) })
}

func (s *Store) transact(ctx context.Context, conn *sql.Conn, change func(context.Context, *sql.Tx) error) (err error) {
	defer func() { s.recordWrite(err) }()
	if err := s.engine.checkExists(); err != nil {
		return err
	}
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := change(ctx, tx); err != nil {
		_ = tx.Rollback() // if this fails too, the database rolls back by itself
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	return s.engine.checkExists()
}

// read calls eachRow outside a transaction. The visit function must not use the store.
func (s *Store) read(ctx context.Context, query string, args, fields []any, visit func()) error {
	visited := false
	return s.attempt(ctx, func(ctx context.Context, conn *sql.Conn) error {
		return eachRow(ctx, conn, query, args, fields, func() {
			visited = true
			visit()
		})
	}, func() bool { return !visited })
}

// A querier is a connection or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// eachRow runs a query, and scans each row into fields and then calls visit.
func eachRow(ctx context.Context, from querier, query string, args, fields []any, visit func()) error {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		visit()
	}
	return rows.Err()
}

func queryStrings(ctx context.Context, from querier, query string) (texts []string, err error) {
	var text string
	err = eachRow(ctx, from, query, nil, []any{&text}, func() { texts = append(texts, text) })
	return texts, err
}
