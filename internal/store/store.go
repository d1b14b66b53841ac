// Package store keeps a world in SQLite or MySQL, as checkpoints and a log of actions. It knows no
// game: both are bytes to it. Every write is one transaction, so one that fails changes nothing.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Store is an open database, which no other process can open meanwhile. It serves one goroutine at a time.
type Store struct {
	engine engine
	db     *sql.DB
	// conn holds the lock, and does all the work, so that nothing is written once the lock is lost.
	conn *sql.Conn
}

// An engine is what differs between SQLite and MySQL.
type engine interface {
	name() string // for messages: it has no password
	dialect() goose.Dialect
	open(create bool) (*sql.DB, error)
	lock(context.Context, *sql.Conn) error
	tables(context.Context, *sql.Conn) ([]string, error)
	present() error          // fails if writes would go to a database that nobody can open again
	explain(err error) error // puts a driver's error in the user's terms, or returns nil
}

// What can go wrong with a database.
var (
	ErrNoWorld = errors.New("there is no world here")
	ErrInUse   = errors.New("another process is running this world; stop it first")
	ErrFull    = errors.New("the disk is full; what was stored is as it was, so make room and try again")
	ErrLost    = errors.New("the database was lost")
	ErrDamaged = errors.New("damaged")
)

// Open opens a SQLite file, or an address of the form mysql://user:password@host/name.
// Unless told to create a store there, it needs one to exist.
func Open(ctx context.Context, address string, create bool) (*Store, error) {
	engine, err := engineAt(address)
	if err != nil {
		return nil, err
	}
	s := &Store{engine: engine}
	if s.db, err = engine.open(create); err != nil {
		return nil, s.failure(err)
	}
	s.db.SetMaxOpenConns(1)
	if s.conn, err = s.db.Conn(ctx); err == nil {
		err = engine.lock(ctx, s.conn)
	}
	if err == nil {
		err = s.migrate(ctx, create)
	}
	if err != nil {
		s.Close()
		return nil, s.failure(err)
	}
	return s, nil
}

// notAPath matches the ways of writing a server's address, which may hold a password.
var notAPath = regexp.MustCompile(`://|^[^/\\]{2,}:.*@`)

func engineAt(address string) (engine, error) {
	if scheme, rest, _ := strings.Cut(address, "://"); strings.EqualFold(scheme, "mysql") && rest != "" {
		return parseServer(rest)
	}
	if address == "" || address == "-" || notAPath.MatchString(address) {
		return nil, fault.Newf("a database is the path of a SQLite file, or %s", serverForm)
	}
	return &file{path: address}, nil
}

// Name says which database this is, without its password.
func (s *Store) Name() string { return s.engine.name() }

// Close lets other processes in. It cannot fail to store anything, as each write is final when it returns.
func (s *Store) Close() {
	if s.conn != nil {
		_ = s.conn.Close()
	}
	_ = s.db.Close()
}

// write makes a change, whole or not at all, and returns once it is on the disk.
func (s *Store) write(ctx context.Context, change func(*sql.Tx) error) error {
	if err := s.engine.present(); err != nil {
		return s.failure(err)
	}
	tx, err := s.conn.BeginTx(ctx, nil)
	if err != nil {
		return s.failure(err)
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // if this fails too, the database rolls back by itself
		return s.failure(err)
	}
	if err := tx.Commit(); err != nil {
		return s.failure(err)
	}
	return s.failure(s.engine.present())
}

// eachRow runs a query, and calls visit after scanning each row into the fields.
func eachRow(ctx context.Context, conn *sql.Conn, query string, args, fields []any, visit func()) error {
	rows, err := conn.QueryContext(ctx, query, args...)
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

func column(ctx context.Context, conn *sql.Conn, query string) (texts []string, err error) {
	var text string
	err = eachRow(ctx, conn, query, nil, []any{&text}, func() { texts = append(texts, text) })
	return texts, err
}

// failure names the database in an error.
func (s *Store) failure(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if plain := s.engine.explain(err); plain != nil {
		err = plain
	}
	if fault.Is(err) {
		return fault.In(s.Name(), err)
	}
	return fmt.Errorf("%s: %w", s.Name(), err)
}
