package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A file is a SQLite database.
type file struct {
	path   string
	locked os.FileInfo
}

// The lock is kept from the first write until the process ends, however it ends.
// The wait lets a process that was just killed finish dying.
const sqliteOptions = "?_pragma=busy_timeout(300)&_pragma=locking_mode(exclusive)&_pragma=synchronous(full)"

func (f *file) name() string           { return f.path }
func (f *file) dialect() goose.Dialect { return goose.DialectSQLite3 }

func (f *file) open(create bool) (*sql.DB, error) {
	switch info, err := os.Stat(f.path); {
	case err != nil && !create:
		return nil, ErrNoWorld
	case err == nil && !info.Mode().IsRegular():
		return nil, fault.Newf("this is not a plain file; name one, such as world.db")
	}
	path, err := filepath.Abs(f.path) // which also keeps ":memory:" a file's name
	if err != nil {
		return nil, err
	}
	return sql.Open("sqlite", "file:"+url.PathEscape(path)+sqliteOptions)
}

func (f *file) lock(ctx context.Context, conn *sql.Conn) (err error) {
	if _, err = conn.ExecContext(ctx, "BEGIN EXCLUSIVE; COMMIT"); err == nil {
		f.locked, err = os.Stat(f.path)
	}
	return err
}

// migrating has nothing to do, as the lock keeps every other process out.
func (f *file) migrating(context.Context, *sql.Conn, bool) error { return nil }

func (f *file) tables(ctx context.Context, conn *sql.Conn) ([]string, error) {
	tables, err := column(ctx, conn, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
	if err == nil && len(tables) > 0 && !slices.Contains(tables, versionTable) {
		err = fault.Newf("this database belongs to another program; choose another name")
	}
	return tables, err
}

func (f *file) present() error {
	if now, err := os.Stat(f.path); err != nil || !os.SameFile(now, f.locked) {
		return fmt.Errorf("%w: its file was moved or deleted while it was in use", ErrLost)
	}
	return nil
}

func (f *file) explain(err error) error {
	var failure *sqlite.Error
	if !errors.As(err, &failure) {
		return nil
	}
	switch failure.Code() & 0xff { // the rest is detail
	case codes.SQLITE_BUSY:
		return ErrInUse
	case codes.SQLITE_FULL:
		return ErrFull
	case codes.SQLITE_IOERR:
		return fmt.Errorf("the disk failed, or has no room for this file; what was stored is as it was: %w", failure)
	case codes.SQLITE_CORRUPT:
		return fault.Newf("this file is damaged, and was left as it is; restore a copy")
	case codes.SQLITE_NOTADB:
		return fault.Newf("this file is not a SQLite database, and was left as it is")
	case codes.SQLITE_CANTOPEN, codes.SQLITE_READONLY:
		return fault.Newf("this file cannot be written; check that its folder exists, and that you may write there")
	}
	return nil
}
