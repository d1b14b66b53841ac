package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Errors that callers can test for with errors.Is.
var (
	ErrNoWorld = errors.New("there is no world here")
	ErrInUse   = errors.New("another process is running this world; stop it first")
	ErrFull    = errors.New("the disk is full; the stored data is unchanged, so free some space and try again")
	ErrLost    = errors.New("the database was lost")
	ErrDamaged = errors.New("damaged")
	ErrTaken   = errors.New("another process has changed the stored world, or the database was replaced, " +
		"so this process has stopped writing; restart it to continue from the stored world")

	errFileInUse = errors.New("another process is using this file; stop it, choose another file, or use MySQL")
	errBorrowed  = errors.New("another process has taken this world, so this process has stopped writing; " +
		"it will continue if the other one ends without changing the world")
	errDiskFailed = errors.New("the disk failed, or has no room for this file; the stored data is unchanged")
	errUnknown    = errors.New("the database failed; the log says why")
)

// errDisconnected is an [ErrLost] that may be temporary.
var errDisconnected error = unreachableError{}

type unreachableError struct{}

func (unreachableError) Error() string { return "the database server cannot be reached" }
func (unreachableError) Unwrap() error { return ErrLost }

// knownErrors are the errors of this package whose messages are the same for every database.
var knownErrors = []error{
	ErrNoWorld, ErrInUse, ErrFull, ErrLost, ErrDamaged, ErrTaken, ErrFenced, ErrOnNodes, errBorrowed,
}

// A detailedError adds details, such as a host's or a user's name, that only the owner of the database may see.
type detailedError struct {
	summary error
	details string
}

func (e detailedError) Error() string { return e.summary.Error() + ": " + e.details }
func (e detailedError) Unwrap() error { return e.summary }

// A PublicError is a failure of a store after [Store.HideDetails]. Anyone may see its message. It is never a fault,
// since no request caused it.
type PublicError struct{ summary error }

func (e *PublicError) Error() string { return e.summary.Error() }

// Is lets errors.Is find this package's errors.
func (e *PublicError) Is(target error) bool { return errors.Is(e.summary, target) }

// health is what a store knows about its database without asking it.
type health struct {
	mu          sync.Mutex
	down        error        // why the lock could not be taken again
	writeFailed bool         // whether the latest write failed
	log         *slog.Logger // nil until HideDetails
	logged      string       // the latest failure in the log, until the database works again
}

func (h *health) outage() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.down
}

// HideDetails is for a service whose errors can reach its guests. From now on, the store's errors say nothing about
// the database's path, address or user. The full errors go to the log instead.
func (s *Store) HideDetails(log *slog.Logger) {
	s.health.mu.Lock()
	defer s.health.mu.Unlock()
	s.health.log = log
}

// visibleName returns the name that errors may show.
func (s *Store) visibleName() string {
	s.health.mu.Lock()
	defer s.health.mu.Unlock()
	if s.health.log != nil {
		return "the database"
	}
	return s.Name()
}

// wrapError translates a driver's error, and either adds the database's name or hides all details.
func (s *Store) wrapError(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if translated := s.engine.translateError(err); translated != nil {
		err = translated
	}
	if s.logFailure(err) {
		return &PublicError{summarize(err)}
	}
	if fault.Is(err) {
		return fault.Atf(s.Name(), 0, "%v", err)
	}
	return fmt.Errorf("%s: %w", s.Name(), err)
}

func summarize(err error) error {
	if detailed, ok := errors.AsType[detailedError](err); ok {
		return detailed.summary
	}
	if fault.Is(err) || slices.ContainsFunc(knownErrors, func(known error) bool { return errors.Is(err, known) }) {
		return err
	}
	return errUnknown
}

// logFailure logs a failure, unless it repeats the previous one. It reports whether the store has a log.
func (s *Store) logFailure(err error) bool {
	h := &s.health
	h.mu.Lock()
	defer h.mu.Unlock()
	// It is normal for nodes to be fenced off or to find the world in use, and they log that themselves.
	normal := errors.Is(err, ErrFenced) || errors.Is(err, ErrInUse)
	if h.log != nil && !normal && h.logged != err.Error() {
		h.logged = err.Error()
		h.log.Error("the database cannot be used", "database", s.Name(), "error", err)
	}
	return h.log != nil
}

func (s *Store) logRecovery() {
	h := &s.health
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.logged != "" {
		h.logged = ""
		h.log.Info("the database works again", "database", s.Name())
	}
}

func (s *Store) setOutage(err error) {
	s.health.mu.Lock()
	s.health.down = err
	s.health.mu.Unlock()
	if err == nil {
		s.logRecovery()
	} else {
		_ = s.wrapError(err) // logs it
	}
}

func (s *Store) recordWrite(err error) {
	s.health.mu.Lock()
	s.health.writeFailed = err != nil
	s.health.mu.Unlock()
	if err == nil {
		s.logRecovery()
	}
}

// Err returns why the store is known to be unusable, or nil. It sends no query, so it can be called at every tick.
func (s *Store) Err() error {
	if err := s.health.outage(); err != nil {
		return s.wrapError(err)
	}
	return s.wrapError(s.engine.checkExists())
}

// checkTimeout limits how long [Store.Check] waits for a connection.
const checkTimeout = 2 * time.Second

// Check tests that the database can be read. If the latest write failed, it also tests that it can be written.
func (s *Store) Check(ctx context.Context) error {
	if err := s.Err(); err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	_, err := s.Checkpoints(limited)
	s.health.mu.Lock()
	writeFailed := s.health.writeFailed
	s.health.mu.Unlock()
	if err == nil && writeFailed {
		err = s.Documents("health", 0).Put(limited, "test", []byte(time.Now().String()))
	}
	if !s.shared && errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return s.checkBusy(ctx)
	}
	return err
}

// checkBusy finds out why the one connection is busy: it may be writing a large checkpoint, or waiting for a server
// that has frozen.
func (s *Store) checkBusy(ctx context.Context) error {
	if err := s.Err(); err != nil || !s.isMySQL() {
		return err
	}
	db, err := s.engine.open(false)
	if err != nil {
		return s.wrapError(err)
	}
	defer func() { _ = db.Close() }()
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	return s.wrapError(db.PingContext(ctx))
}
