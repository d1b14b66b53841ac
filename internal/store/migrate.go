package store

import (
	"context"
	"embed"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

//go:embed migrations/*.sql
var migrations embed.FS

const versionTable = "ludoprobe_versions"

// migrate brings the tables up to date. It writes nothing to a database that it rejects.
func (s *Store) migrate(ctx context.Context, create bool) error {
	err := s.engine.setMigrationLock(ctx, s.conn, true)
	if err == nil {
		err = s.migrateLocked(ctx, create)
	}
	if err != nil {
		return err // the caller closes the connection, which releases the lock
	}
	return s.engine.setMigrationLock(ctx, s.conn, false)
}

func (s *Store) migrateLocked(ctx context.Context, create bool) error {
	version, err := s.version(ctx)
	switch {
	case err != nil || version == latestVersion():
		return err
	case version > latestVersion():
		return fault.Newf("this database has version %d, from a newer Ludoprobe; this one reads up to version %d",
			version, latestVersion())
	case version == 0 && !create:
		return ErrNoWorld
	case version == 0:
		// On MySQL, a crash can leave this table created but empty, and goose would then always fail.
		if _, err := s.conn.ExecContext(ctx, "DROP TABLE IF EXISTS "+versionTable); err != nil {
			return err
		}
	}
	return s.runMigrations(ctx)
}

func latestVersion() int {
	steps, _ := migrations.ReadDir("migrations") // an embedded folder can always be read
	return len(steps)
}

// version returns the number of migrations that the database has had.
func (s *Store) version(ctx context.Context) (version int, err error) {
	tables, err := s.engine.tables(ctx, s.conn)
	if err == nil && slices.Contains(tables, versionTable) {
		err = s.conn.QueryRowContext(ctx, "SELECT COALESCE(MAX(version_id), 0) FROM "+versionTable).Scan(&version)
	}
	return version, err
}

func (s *Store) runMigrations(ctx context.Context) error {
	folder, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(s.engine.dialect(), s.db, folder, goose.WithTableName(versionTable))
	if err != nil {
		return err
	}
	// goose needs a pool, so return our connection to it. It is the only one there, and it keeps its locks.
	if err := s.conn.Close(); err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	if s.conn, err = s.db.Conn(ctx); err != nil {
		return err
	}
	return s.engine.lock(ctx, s.conn)
}
