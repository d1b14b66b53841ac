// Package store keeps things in SQLite or MySQL: a world, as checkpoints and a log of actions, and the finished
// ranges of batches. It knows no game: all are bytes to it. Every write is one transaction, so one that fails changes nothing.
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

// poolSize lets a few dozen processes share a server, which takes 151 connections by default.
const poolSize = 4

// A Store is an open database. Many goroutines may use it at once.
type Store struct {
	engine engine
	db     *sql.DB
	// conn holds the world's lock, and does all the work, so that nothing is written once the lock is lost.
	// It is nil if the store is shared.
	conn *sql.Conn
	turn chan struct{} // full while conn is in use
}

// An engine is what differs between SQLite and MySQL.
type engine interface {
	name() string // for messages: it has no password
	dialect() goose.Dialect
	open(create bool) (*sql.DB, error)
	lock(context.Context, *sql.Conn) error
	// migrating waits until no other process is changing the tables, and keeps the others out until it is called with false.
	migrating(ctx context.Context, conn *sql.Conn, begin bool) error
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

	errFileInUse = errors.New("another process is using this file; stop it, name another file, or share a MySQL database")
)

// Open opens a SQLite file, or an address of the form mysql://user:password@host/name, and takes the world's
// lock, which no other process can have meanwhile. Unless told to create a store there, it needs one to exist.
func Open(ctx context.Context, address string, create bool) (*Store, error) {
	engine, err := engineAt(address)
	if err != nil {
		return nil, err
	}
	s, err := connect(ctx, engine, create)
	if err != nil {
		return nil, err
	}
	if err := s.takeFromNodes(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// OpenShared opens or creates a store that other processes may use at once, if it is on MySQL. It takes no lock,
// and it connects anew after a failure, so it outlasts a server that is paused or restarted.
// A SQLite file serves one process, however it is opened.
func OpenShared(ctx context.Context, address string) (*Store, error) {
	engine, err := engineAt(address)
	if err != nil {
		return nil, err
	}
	mysql, isServer := engine.(server)
	if !isServer {
		s, err := connect(ctx, engine, true)
		if errors.Is(err, ErrInUse) {
			err = fmt.Errorf("%s: %w", engine.name(), errFileInUse)
		}
		return s, err
	}
	s, err := connect(ctx, sharedServer{mysql}, true)
	if err != nil {
		return nil, err
	}
	_ = s.conn.Close() // which only returns it to the pool
	s.conn = nil
	s.db.SetMaxOpenConns(poolSize)
	s.db.SetMaxIdleConns(poolSize)
	return s, nil
}

func connect(ctx context.Context, engine engine, create bool) (_ *Store, err error) {
	s := &Store{engine: engine, turn: make(chan struct{}, 1)}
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

// SupportsNodes reports whether an address is one that several processes can open at once, with [OpenShared].
func SupportsNodes(address string) bool {
	engine, _ := engineAt(address)
	_, isServer := engine.(server)
	return isServer
}

// Close lets other processes in. It cannot fail to store anything, as each write is final when it returns.
func (s *Store) Close() {
	if s.conn != nil {
		_ = s.conn.Close()
	}
	_ = s.db.Close()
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
		return fault.InFile(s.Name(), err)
	}
	return fmt.Errorf("%s: %w", s.Name(), err)
}
