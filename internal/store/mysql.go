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
	"slices"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/pressly/goose/v3"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const mysqlForm = "mysql://user:password@host:port/name"

// A mysqlEngine is a database on a MySQL or MariaDB server.
type mysqlEngine struct {
	config *mysql.Config
	caFile string // the certificates to trust instead of the system's, or ""
}

// mysqlAddress is more lenient than a URL: the password runs to the last @, so it needs no escaping.
var mysqlAddress = regexp.MustCompile(`^([^:]*)(?::(.*))?` + // user and password
	`@([\w.-]+|\[[\w:.]+\])(?::(\d{1,5}))?` + // host and port
	`/([\w$-]+)(?:\?(.+))?$`) // database and options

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
	c.Net = "tcp"
	c.Addr = net.JoinHostPort(strings.Trim(parts[3], "[]"), cmp.Or(parts[4], "3306"))
	c.Timeout = 5 * time.Second
	c.ReadTimeout = 30 * time.Second
	c.WriteTimeout = 30 * time.Second
	c.Logger = &mysql.NopLogger{}
	s := mysqlEngine{config: c}
	err := s.parseOptions(parts[6])
	return s, err
}

func (s *mysqlEngine) parseOptions(options string) error {
	mode := ""
	for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == '&' }) {
		switch key, value, _ := strings.Cut(option, "="); {
		case key == "tls" && slices.Contains([]string{"true", "false", "preferred", "skip-verify", verifyCA}, value):
			mode = value
		case key == "ca" && value != "":
			s.caFile = unescape(value)
		default:
			return fault.Newf("the options of a MySQL address are ca=FILE, " +
				"and tls= with true, verify-ca, skip-verify, preferred or false")
		}
	}
	switch {
	case mode == verifyCA && s.caFile == "":
		return fault.Newf("tls=verify-ca needs a certificate authority; %s", ownCertificateAdvice)
	case s.caFile != "" && mode != "" && mode != "true" && mode != verifyCA:
		return fault.Newf("tls=%s checks no certificate, so it would ignore ca=; write tls=true or tls=verify-ca", mode)
	}
	s.config.TLSConfig = mode
	return nil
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

func (s mysqlEngine) open(bool) (_ *sql.DB, err error) {
	config := s.config
	if s.caFile != "" {
		if config, err = s.trustCA(); err != nil {
			return nil, err
		}
	}
	connector, err := newSessionConnector(config)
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
	tlsRequired      = 3159
	idleTimeout      = 4031
)

func (s mysqlEngine) translateError(err error) error {
	if lost, ok := errors.AsType[disconnectedError](err); ok {
		// The reason why a connection cannot be replaced may be one that waiting does not solve.
		if reason := s.translateError(lost.cause); reason != nil && !errors.Is(reason, errDisconnected) {
			return detailedError{errDisconnected, reason.Error()}
		}
		return detailedError{errDisconnected, describeDisconnection(lost.cause)}
	}
	if isDisconnection(err) || errors.Is(err, context.DeadlineExceeded) {
		return detailedError{errDisconnected, describeDisconnection(err)}
	}
	serverErr, ok := errors.AsType[*mysql.MySQLError](err)
	if !ok {
		return s.translateTLSError(err)
	}
	switch serverErr.Number {
	case diskFull, tableFull:
		return ErrFull
	case loginDenied, passwordDenied, databaseDenied:
		return fault.Newf("the server rejected this user; check the password, and the user's rights to the database")
	case tlsRequired:
		return fault.Newf("the server requires TLS, so end the address with ?tls=true; %s", ownCertificateAdvice)
	case unknownDatabase:
		return detailedError{fault.Newf("the server has no such database"), "create it with CREATE DATABASE " + s.config.DBName}
	case unknownTable:
		return detailedError{ErrLost, serverErr.Message}
	}
	return nil
}

// A disconnectedError marks an error of any kind after which there is no connection.
type disconnectedError struct{ cause error }

func (e disconnectedError) Error() string { return e.cause.Error() }

func disconnection(cause error) error {
	if errors.Is(cause, context.Canceled) {
		return cause
	}
	return disconnectedError{cause}
}

// isDisconnection reports whether an error from the driver means that its connection has ended, or was never made.
func isDisconnection(err error) bool {
	if serverErr, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return slices.Contains([]uint16{shuttingDown, connectionKilled, idleTimeout}, serverErr.Number)
	}
	_, marked := errors.AsType[disconnectedError](err)
	_, network := errors.AsType[*net.OpError](err)
	return marked || network ||
		errors.Is(err, mysql.ErrInvalidConn) || errors.Is(err, driver.ErrBadConn) || errors.Is(err, sql.ErrConnDone)
}

func describeDisconnection(err error) string {
	if serverErr, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return serverErr.Message
	}
	if network, ok := errors.AsType[*net.OpError](err); ok && network.Op == "dial" {
		return network.Err.Error()
	}
	return "it stopped responding"
}
