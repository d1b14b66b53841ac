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

const serverForm = "mysql://user:password@host:port/name"

// A server is a MySQL database.
type server struct{ config *mysql.Config }

// serverAddress is laxer than a URL: the password runs to the last @, so that it may be typed as it is.
var serverAddress = regexp.MustCompile(`^([^:]*)(?::(.*))?@([\w.-]+|\[[\w:.]+\])(?::(\d{1,5}))?/([\w$-]+)(?:\?tls=(true|false|preferred|skip-verify))?$`)

// parseServer never quotes the address, since a mistake may have put the password anywhere in it.
func parseServer(address string) (engine, error) {
	parts := serverAddress.FindStringSubmatch(address)
	if parts == nil {
		return nil, fault.Newf("a MySQL address has the form %s; the password and port may be left out, and ?tls=true may follow", serverForm)
	}
	c := mysql.NewConfig()
	c.User, c.Passwd, c.DBName, c.TLSConfig = unescape(parts[1]), unescape(parts[2]), parts[5], parts[6]
	c.Net, c.Addr = "tcp", net.JoinHostPort(strings.Trim(parts[3], "[]"), cmp.Or(parts[4], "3306"))
	c.Timeout, c.ReadTimeout, c.WriteTimeout = 5*time.Second, 30*time.Second, 30*time.Second
	c.Logger = &mysql.NopLogger{}
	return server{c}, nil
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func (s server) name() string {
	return fmt.Sprintf("mysql://%s@%s/%s", s.config.User, s.config.Addr, s.config.DBName)
}

func (s server) dialect() goose.Dialect { return goose.DialectMySQL }
func (s server) present() error         { return nil }

func (s server) open(bool) (*sql.DB, error) {
	connector, err := mysql.NewConnector(s.config)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

// lock takes a lock that the server frees when the connection ends. It waits a little, since the
// server may still be undoing the last write of a process that was killed.
func (s server) lock(ctx context.Context, conn *sql.Conn) error {
	var granted sql.NullBool
	err := conn.QueryRowContext(ctx, "SELECT GET_LOCK(?, 2)", s.lockName()).Scan(&granted)
	if err == nil && !granted.Bool {
		return ErrInUse
	}
	return err
}

// lockName leaves room for a suffix: a name has 64 letters at most.
func (s server) lockName() string {
	return fmt.Sprintf("ludoprobe-%.40s", checksum([]byte(s.config.DBName)))
}

func (s server) migrating(ctx context.Context, conn *sql.Conn, begin bool) error {
	query := "SELECT RELEASE_LOCK(?)"
	if begin {
		query = "SELECT GET_LOCK(?, 25)" // within the read timeout
	}
	var done sql.NullBool
	err := conn.QueryRowContext(ctx, query, s.lockName()+"-tables").Scan(&done)
	if err == nil && begin && !done.Bool {
		return errors.New("another process has been changing the tables for 25 s; try again once it has finished")
	}
	return err
}

// A sharedServer is a server that is opened without the world's lock.
type sharedServer struct{ server }

func (sharedServer) lock(context.Context, *sql.Conn) error { return nil }

func (s server) tables(ctx context.Context, conn *sql.Conn) ([]string, error) {
	return column(ctx, conn, "SHOW TABLES")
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

func (s server) explain(err error) error {
	var refusal *mysql.MySQLError
	if errors.As(err, &refusal) {
		switch refusal.Number {
		case diskFull, tableFull:
			return ErrFull
		case loginDenied, passwordDenied, databaseDenied:
			return fault.Newf("the server refused this user; check the password, and the user's rights to the database")
		case unknownDatabase:
			return fault.Newf("the server has no such database; make it with CREATE DATABASE %s", s.config.DBName)
		case shuttingDown, unknownTable, connectionKilled:
			return fmt.Errorf("%w: %s", ErrLost, refusal.Message)
		}
	}
	var network *net.OpError
	switch {
	case errors.As(err, &network) && network.Op == "dial":
		return fmt.Errorf("the server cannot be reached: %w", network.Err)
	case network != nil, errors.Is(err, mysql.ErrInvalidConn), errors.Is(err, driver.ErrBadConn), errors.Is(err, sql.ErrConnDone):
		return fmt.Errorf("%w: the server stopped answering; what it stored is as it was, so try again once it is back", ErrLost)
	}
	return nil
}
