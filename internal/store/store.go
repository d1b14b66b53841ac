// Package store keeps Ludoprobe's persistent state in SQLite or MySQL: a world's checkpoints and action log, the
// finished ranges of batches, and small named documents. It knows nothing about games, and treats all data as bytes.
//
// Each write is one transaction, and all data is stored with a checksum. [Open] gives one process exclusive use of
// a world. [OpenShared] lets many processes use one MySQL database, and an [Epoch] then decides who may write the
// world. docs/internals/store.md describes the tables and the locks.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/pressly/goose/v3"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// poolSize is small so that a few dozen processes can share a MySQL server, which allows 151 connections by default.
const poolSize = 4

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	engine engine
	db     *sql.DB
	shared bool // whether it uses a pool of MySQL connections, and takes no lock
	health health

	stop       context.CancelFunc // ends keepConnected
	background sync.WaitGroup

	busy chan struct{} // a mutex for the fields below, which a caller can stop waiting for
	// conn holds the world's lock. All queries use it, so that nothing can be written after the lock is lost.
	// It is nil if the store is shared, or while it is disconnected.
	conn        *sql.Conn
	position    position  // of the world, after the latest confirmed write
	unconfirmed *position // where the world is instead, if a commit that failed was in fact made
	epoch       int       // increases whenever any process takes a world in MySQL
}

// An engine implements the parts that differ between SQLite and MySQL.
type engine interface {
	// name returns the address without its password, for messages.
	name() string
	dialect() goose.Dialect
	open(create bool) (*sql.DB, error)
	// lock takes the world's lock, which lasts as long as the connection.
	lock(context.Context, *sql.Conn) error
	// setMigrationLock takes or releases the lock that lets only one process migrate at a time.
	setMigrationLock(ctx context.Context, conn *sql.Conn, locked bool) error
	tables(context.Context, *sql.Conn) ([]string, error)
	// checkExists fails if the database was moved or deleted, in which case writes would be lost.
	checkExists() error
	// translateError returns a clearer form of a driver's error, or nil if it has none.
	translateError(err error) error
}

// Open opens a SQLite file, or an address of the form mysql://user:password@host/name, and takes the world's
// exclusive lock. If there is no store and create is false, it returns [ErrNoWorld].
//
// If the connection to MySQL is lost, the store's methods fail until it has reconnected and taken the lock again.
// They fail for good, with [ErrTaken], if another process has written the world in between.
func Open(ctx context.Context, address string, create bool) (*Store, error) {
	engine, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	s, err := connect(ctx, engine, create)
	if err != nil {
		return nil, err
	}
	if s.isMySQL() {
		ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
		s.background.Go(func() { s.keepConnected(ctx) })
	}
	return s, nil
}

// OpenShared opens or creates a store that several processes can use at once. It takes no lock, and it reconnects
// after a failure, so it survives a pause or restart of the MySQL server. A SQLite file is still limited to one
// process.
func OpenShared(ctx context.Context, address string) (*Store, error) {
	engine, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	mysql, isMySQL := engine.(mysqlEngine)
	if !isMySQL {
		s, err := connect(ctx, engine, true)
		if errors.Is(err, ErrInUse) {
			err = fmt.Errorf("%s: %w", engine.name(), errFileInUse)
		}
		return s, err
	}
	s, err := connect(ctx, sharedMySQL{mysql}, true)
	if err != nil {
		return nil, err
	}
	_ = s.conn.Close() // returns the connection to the pool
	s.conn = nil
	s.db.SetMaxOpenConns(poolSize)
	s.db.SetMaxIdleConns(poolSize)
	return s, nil
}

func connect(ctx context.Context, engine engine, create bool) (_ *Store, err error) {
	s := &Store{engine: engine, busy: make(chan struct{}, 1), stop: func() {}}
	_, s.shared = engine.(sharedMySQL)
	if s.db, err = engine.open(create); err != nil {
		return nil, s.wrapError(err)
	}
	s.db.SetMaxOpenConns(1)
	if s.conn, err = s.db.Conn(ctx); err == nil {
		err = engine.lock(ctx, s.conn)
	}
	if err == nil {
		err = s.migrate(ctx, create)
	}
	if err == nil && !s.shared {
		err = s.claimWorld(ctx)
	}
	if err != nil {
		s.Close()
		return nil, s.wrapError(err)
	}
	return s, nil
}

// looksLikeURL matches a database URL or DSN. It may contain a password, so it must not be used or shown as a path.
var looksLikeURL = regexp.MustCompile(`://|^[^/\\]{2,}:.*@`)

func parseAddress(address string) (engine, error) {
	if scheme, rest, _ := strings.Cut(address, "://"); strings.EqualFold(scheme, "mysql") && rest != "" {
		return parseMySQL(rest)
	}
	if address == "" || address == "-" || looksLikeURL.MatchString(address) {
		return nil, fault.Newf("the database must be the path of a SQLite file, or %s", mysqlForm)
	}
	return &sqliteEngine{path: address}, nil
}

// Name returns the database's address without its password.
func (s *Store) Name() string { return s.engine.name() }

func (s *Store) isMySQL() bool { return s.engine.dialect() == goose.DialectMySQL }

// SupportsNodes reports whether an address is one that several processes can open at once, with [OpenShared].
func SupportsNodes(address string) bool {
	engine, _ := parseAddress(address)
	_, isMySQL := engine.(mysqlEngine)
	return isMySQL
}

// Close releases the lock and the connections. It returns no error, because every write has already been committed.
func (s *Store) Close() {
	s.stop()
	s.background.Wait()
	_ = s.db.Close() // first, so that nothing reconnects
	_ = s.exclusively(context.Background(), func() error {
		if s.conn == nil {
			return nil
		}
		return s.conn.Close()
	})
}
