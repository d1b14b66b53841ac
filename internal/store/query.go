package store

import (
	"context"
	"database/sql"
)

// use lends a connection to some work, which must use the context that it is handed.
func (s *Store) use(ctx context.Context, work func(context.Context, *sql.Conn) error) error {
	if s.conn == nil {
		conn, err := s.db.Conn(ctx)
		if err != nil {
			return s.failure(err)
		}
		defer func() { _ = conn.Close() }()
		return s.failure(work(ctx, conn))
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// Drivers cancel a query by closing its connection, which would lose the lock for everyone.
	return s.failure(work(context.WithoutCancel(ctx), s.conn))
}

// write makes a change, whole or not at all, and returns once it is on the disk.
func (s *Store) write(ctx context.Context, change func(context.Context, *sql.Tx) error) error {
	return s.use(ctx, func(ctx context.Context, conn *sql.Conn) error {
		if err := s.engine.present(); err != nil {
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
		return s.engine.present()
	})
}

// read is eachRow outside a transaction. Visit must not use the store.
func (s *Store) read(ctx context.Context, query string, args, fields []any, visit func()) error {
	return s.use(ctx, func(ctx context.Context, conn *sql.Conn) error {
		return eachRow(ctx, conn, query, args, fields, visit)
	})
}

// A querier is a connection or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// eachRow runs a query, and calls visit after scanning each row into the fields.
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

func column(ctx context.Context, from querier, query string) (texts []string, err error) {
	var text string
	err = eachRow(ctx, from, query, nil, []any{&text}, func() { texts = append(texts, text) })
	return texts, err
}
