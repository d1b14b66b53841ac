// Package storetest provides empty SQLite and MySQL databases for tests and benchmarks.
package storetest

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"
	_ "modernc.org/sqlite" // the driver
)

// ErrNoServer means that no MySQL server is configured for tests.
var ErrNoServer = errors.New("no MySQL server: " +
	"set LUDOPROBE_TEST_MYSQL to mysql://user:password@host:port, or run .ci/mariadb")

// NewMySQL creates a database on the server that LUDOPROBE_TEST_MYSQL names. Call drop when done with it.
func NewMySQL() (address string, drop func(), err error) {
	server := strings.TrimSuffix(os.Getenv("LUDOPROBE_TEST_MYSQL"), "/")
	if server == "" {
		return "", nil, ErrNoServer
	}
	db, err := connect(server)
	if err != nil {
		return "", nil, err
	}
	name := "ludoprobe_test_" + strings.ToLower(rand.Text())
	_, err = db.Exec("CREATE DATABASE " + name)
	return server + "/" + name, func() {
		_, _ = db.Exec("DROP DATABASE IF EXISTS " + name)
		_ = db.Close()
	}, err
}

// OnBoth runs a test on an empty SQLite file, and on an empty MySQL database if there is a server.
func OnBoth(t *testing.T, test func(t *testing.T, address string)) {
	t.Run("SQLite", func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "world.db")) })
	t.Run("MySQL", func(t *testing.T) { test(t, MySQL(t)) })
}

// MySQL returns the address of an empty database, or skips the test if there is no server.
func MySQL(t *testing.T) string {
	t.Helper()
	address, drop, err := NewMySQL()
	if errors.Is(err, ErrNoServer) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(drop)
	return address
}

// Tamper runs a statement directly on a database, without going through the store.
func Tamper(t *testing.T, address, statement string) {
	t.Helper()
	db, err := connect(address)
	if err == nil {
		_, err = db.Exec(statement)
		err = errors.Join(err, db.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func connect(address string) (*sql.DB, error) {
	if !strings.HasPrefix(address, "mysql://") {
		return sql.Open("sqlite", address)
	}
	u, err := url.Parse(address)
	if err != nil {
		return nil, fmt.Errorf("LUDOPROBE_TEST_MYSQL is not a URL: %w", errors.Unwrap(err))
	}
	c := mysql.NewConfig()
	c.Net = "tcp"
	c.Addr = u.Host
	c.DBName = strings.TrimPrefix(u.Path, "/")
	c.User = u.User.Username()
	c.Passwd, _ = u.User.Password()
	return sql.Open("mysql", c.FormatDSN())
}

// Count returns how many rows a table has, or 0 if it cannot be read.
func Count(address, table string) (rows int) {
	if db, err := connect(address); err == nil {
		_ = db.QueryRow("SELECT COUNT(*) FROM " + table).Scan(&rows)
		_ = db.Close()
	}
	return rows
}
