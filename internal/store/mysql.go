package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/pressly/goose/v3"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const mysqlForm = "mysql://user:password@host:port/name"

// A mysqlEngine is a database on a MySQL or MariaDB server.
type mysqlEngine struct{ config *mysql.Config }

// mysqlAddress is more lenient than a URL: the password runs to the last @, so it needs no escaping.
var mysqlAddress = regexp.MustCompile(`^([^:]*)(?::(.*))?` + // user and password
	`@([\w.-]+|\[[\w:.]+\])(?::(\d{1,5}))?` + // host and port
	`/([\w$-]+)(?:\?tls=(true|false|preferred|skip-verify))?$`)

// parseMySQL never quotes the address, since a mistake may have put the password anywhere in it.
func parseMySQL(address string) (engine, error) {
	parts := mysqlAddress.FindStringSubmatch(address)
	if parts == nil {
		return nil, fault.Newf("a MySQL address has the form %s; "+
			"the password and port are optional, and you can add ?tls=true", mysqlForm)
	}
	c := mysql.NewConfig()
	c.User = unescape(parts[1])
	c.Passwd = unescape(parts[2])
	c.DBName = parts[5]
	c.TLSConfig = parts[6]
	c.Net = "tcp"
	c.Addr = net.JoinHostPort(strings.Trim(parts[3], "[]"), cmp.Or(parts[4], "3306"))
	c.Timeout = 5 * time.Second
	c.ReadTimeout = 30 * time.Second
	c.WriteTimeout = 30 * time.Second
	c.Logger = &mysql.NopLogger{}
	return mysqlEngine{c}, nil
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func (s mysqlEngine) name() string {
	return fmt.Sprintf("mysql://%s@%s/%s", s.config.User, s.config.Addr, s.config.DBName)
}

func (s mysqlEngine) dialect() goose.Dialect { return goose.DialectMySQL }
func (s mysqlEngine) checkExists() error     { return nil }

func (s mysqlEngine) open(bool) (*sql.DB, error) {
	connector, err := mysql.NewConnector(s.config)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

// lock takes a named lock, which the server releases when the connection ends. It waits up to 2 s, because the
// server may still be rolling back the last write of a process that was killed.
func (s mysqlEngine) lock(ctx context.Context, conn *sql.Conn) error {
	var granted sql.NullBool
	err := conn.QueryRowContext(ctx, "SELECT GET_LOCK(?, 2)", s.lockName()).Scan(&granted)
	if err == nil && !granted.Bool {
		return ErrInUse
	}
	return err
}

// lockName is short enough for a suffix to fit within MySQL's limit of 64 characters.
func (s mysqlEngine) lockName() string {
	return fmt.Sprintf("ludoprobe-%.40s", checksum([]byte(s.config.DBName)))
}

func (s mysqlEngine) setMigrationLock(ctx context.Context, conn *sql.Conn, locked bool) error {
	query := "SELECT RELEASE_LOCK(?)"
	if locked {
		query = "SELECT GET_LOCK(?, 25)" // within the read timeout
	}
	var done sql.NullBool
	err := conn.QueryRowContext(ctx, query, s.lockName()+"-tables").Scan(&done)
	if err == nil && locked && !done.Bool {
		return errors.New("another process has been changing the tables for 25 s; try again once it has finished")
	}
	return err
}

// A sharedMySQL is a mysqlEngine that does not take the world's lock.
type sharedMySQL struct{ mysqlEngine }

func (sharedMySQL) lock(context.Context, *sql.Conn) error { return nil }

func (s mysqlEngine) tables(ctx context.Context, conn *sql.Conn) ([]string, error) {
	return queryStrings(ctx, conn, "SHOW TABLES")
}

// The server's error numbers.
const (
	diskFull         = 1021
	databaseDenied   = 1044
	loginDenied      = 1045
	unknownDatabase  = 1049
	shuttingDown     = 1053
	tableFull        = 1114
	unknownTable     = 1146
	passwordDenied   = 1698
	connectionKilled = 1927
)

func (s mysqlEngine) translateError(err error) error {
	var serverErr *mysql.MySQLError
	if errors.As(err, &serverErr) {
		switch serverErr.Number {
		case diskFull, tableFull:
			return ErrFull
		case loginDenied, passwordDenied, databaseDenied:
			return fault.Newf("the server rejected this user; check the password, and the user's rights to the database")
		case unknownDatabase:
			return fault.Newf("the server has no such database; create it with CREATE DATABASE %s", s.config.DBName)
		case shuttingDown, unknownTable, connectionKilled:
			return fmt.Errorf("%w: %s", ErrLost, serverErr.Message)
		}
	}
	var network *net.OpError
	switch {
	case errors.As(err, &network) && network.Op == "dial":
		return fmt.Errorf("the server cannot be reached: %w", network.Err)
	case network != nil, errors.Is(err, mysql.ErrInvalidConn),
		errors.Is(err, driver.ErrBadConn), errors.Is(err, sql.ErrConnDone):
		return fmt.Errorf("%w: the server stopped responding; "+
			"the stored data is unchanged, so try again when it is back", ErrLost)
	}
	return nil
}
