package store

import (
	"context"
	"database/sql"
)

// withConn calls work with a connection. The work must use the context that it is given.
func (s *Store) withConn(ctx context.Context, work func(context.Context, *sql.Conn) error) error {
	if s.conn == nil {
		conn, err := s.db.Conn(ctx)
		if err != nil {
			return s.wrapError(err)
		}
		defer func() { _ = conn.Close() }()
		return s.wrapError(work(ctx, conn))
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case s.busy <- struct{}{}:
		defer func() { <-s.busy }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// Drivers cancel a query by closing its connection, which would release the world's lock.
	return s.wrapError(work(context.WithoutCancel(ctx), s.conn))
}

// write runs change in a transaction, and returns once that is committed to disk.
func (s *Store) write(ctx context.Context, change func(context.Context, *sql.Tx) error) error {
	return s.withConn(ctx, func(ctx context.Context, conn *sql.Conn) error {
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
	})
}

// read calls eachRow outside a transaction. The visit function must not use the store.
func (s *Store) read(ctx context.Context, query string, args, fields []any, visit func()) error {
	return s.withConn(ctx, func(ctx context.Context, conn *sql.Conn) error {
		return eachRow(ctx, conn, query, args, fields, visit)
	})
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
