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

// A sqliteEngine is a SQLite file.
type sqliteEngine struct {
	path   string
	locked os.FileInfo // the file that was at path when the lock was taken
}

// sqliteOptions keeps the lock from the first write until the process ends. The busy timeout gives a process that
// was just killed time to exit. Without fullfsync, macOS leaves a commit in the drive's cache, where a power cut can
// lose it; other systems ignore that setting.
const sqliteOptions = "?_pragma=busy_timeout(300)&_pragma=locking_mode(exclusive)" +
	"&_pragma=synchronous(full)&_pragma=fullfsync(1)"

func (f *sqliteEngine) name() string           { return f.path }
func (f *sqliteEngine) dialect() goose.Dialect { return goose.DialectSQLite3 }

func (f *sqliteEngine) open(create bool) (*sql.DB, error) {
	switch info, err := os.Stat(f.path); {
	case err != nil && !create:
		return nil, ErrNoWorld
	case err == nil && !info.Mode().IsRegular():
		return nil, fault.Newf("this is not a regular file; give a file name, such as world.db")
	}
	path, err := filepath.Abs(f.path) // this also makes ":memory:" an ordinary file name
	if err != nil {
		return nil, err
	}
	return sql.Open("sqlite", "file:"+url.PathEscape(path)+sqliteOptions)
}

func (f *sqliteEngine) lock(ctx context.Context, conn *sql.Conn) (err error) {
	if _, err = conn.ExecContext(ctx, "BEGIN EXCLUSIVE; COMMIT"); err == nil {
		f.locked, err = os.Stat(f.path)
	}
	return err
}

// setMigrationLock does nothing, because the file's lock already excludes other processes.
func (f *sqliteEngine) setMigrationLock(context.Context, *sql.Conn, bool) error { return nil }

func (f *sqliteEngine) tables(ctx context.Context, conn *sql.Conn) ([]string, error) {
	tables, err := queryStrings(ctx, conn,
		"SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
	if err == nil && len(tables) > 0 && !slices.Contains(tables, versionTable) {
		err = fault.Newf("this database belongs to another program; choose another name")
	}
	return tables, err
}

func (f *sqliteEngine) checkExists() error {
	if now, err := os.Stat(f.path); err != nil || !os.SameFile(now, f.locked) {
		return fmt.Errorf("%w: its file was moved or deleted while it was in use", ErrLost)
	}
	return nil
}

func (f *sqliteEngine) translateError(err error) error {
	var failure *sqlite.Error
	if !errors.As(err, &failure) {
		return nil
	}
	switch failure.Code() & 0xff { // the primary result code
	case codes.SQLITE_BUSY:
		return ErrInUse
	case codes.SQLITE_FULL:
		return ErrFull
	case codes.SQLITE_IOERR:
		return detailedError{errDiskFailed, failure.Error()}
	case codes.SQLITE_CORRUPT:
		return fault.Newf("this file is damaged; it was not changed, so restore a backup")
	case codes.SQLITE_NOTADB:
		return fault.Newf("this file is not a SQLite database; it was not changed")
	case codes.SQLITE_CANTOPEN, codes.SQLITE_READONLY:
		return fault.Newf("this file cannot be written; check that its folder exists, and that you may write there")
	}
	return nil
}
