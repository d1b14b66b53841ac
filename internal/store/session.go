package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/go-sql-driver/mysql"
)

// A network can drop a connection without telling either end. The client then waits for a reply that never comes, and
// the server keeps the session's locks for hours. This file deals with both.

const (
	// maxSilence is how long a connection may be silent before the server is asked whether it is working on it.
	maxSilence = 3 * time.Second
	// minUploadRate, in bytes a second, extends maxSilence for a large statement that may still be on its way.
	minUploadRate = 128 << 10
	// reconnectTimeout is added to twice the time that the first connection took.
	reconnectTimeout = 2 * time.Second
)

// A sessionConnector opens MySQL connections that close themselves when the server can no longer hear them. Each
// session holds a named lock with a random name. That identifies it safely, whereas a restarted server reuses IDs.
type sessionConnector struct {
	driver.Connector
	config *mysql.Config

	mu        sync.Mutex
	timeout   time.Duration // for connecting; 0 until the first connection has been made
	abandoned []string      // the sessions of closed connections, which the server may still keep
}

func newSessionConnector(config *mysql.Config) (*sessionConnector, error) {
	connector, err := mysql.NewConnector(config)
	return &sessionConnector{Connector: connector, config: config}, err
}

// Connect opens a connection, and ends the sessions of those that were closed.
func (c *sessionConnector) Connect(ctx context.Context) (driver.Conn, error) {
	ctx, cancel := c.withTimeout(ctx)
	defer cancel()
	start := time.Now()
	socket := &watchedSocket{connector: c}
	config := c.config.Clone()
	config.DialFunc = socket.dial
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	conn, err := connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	if c.timeout == 0 {
		c.timeout = reconnectTimeout + 2*time.Since(start)
	}
	c.mu.Unlock()

	if err := c.startSession(ctx, conn.(driver.ExecerContext), socket); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

func (c *sessionConnector) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, c.timeout)
}

func (c *sessionConnector) startSession(ctx context.Context, conn driver.ExecerContext, socket *watchedSocket) error {
	c.mu.Lock()
	abandoned := slices.Clone(c.abandoned)
	c.mu.Unlock()
	for _, session := range abandoned {
		// Users may kill their own sessions. The server reports an error if the session has already ended.
		_, err := conn.ExecContext(ctx, "KILL IS_USED_LOCK('"+session+"')", nil)
		if _, answered := errors.AsType[*mysql.MySQLError](err); err != nil && !answered {
			return err
		}
	}
	c.mu.Lock()
	c.abandoned = slices.DeleteFunc(c.abandoned, func(session string) bool { return slices.Contains(abandoned, session) })
	c.mu.Unlock()

	session := "ludoprobe-session-" + rand.Text()
	if _, err := conn.ExecContext(ctx, "DO GET_LOCK('"+session+"', 0)", nil); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	socket.session = session
	return nil
}

// isWorking asks the server, on a new connection, whether it is running a statement of a session.
func (c *sessionConnector) isWorking(ctx context.Context, session string) bool {
	ctx, cancel := c.withTimeout(ctx)
	defer cancel()
	db := sql.OpenDB(c.Connector)
	defer func() { _ = db.Close() }()
	var working bool
	err := db.QueryRowContext(ctx, "SELECT COUNT(*) FROM information_schema.PROCESSLIST "+
		"WHERE ID = IS_USED_LOCK(?) AND COMMAND <> 'Sleep'", session).Scan(&working)
	// A refusal, such as "too many connections", is no reason to give up on a statement.
	_, refused := errors.AsType[*mysql.MySQLError](err)
	return working || refused
}

// A watchedSocket closes itself if a read or write is stuck, unless the server is just running a slow statement.
type watchedSocket struct {
	*net.TCPConn
	connector  *sessionConnector
	session    string // empty during the handshake; the connector's mutex guards it against Close
	unanswered int    // bytes written since the last read
}

func (s *watchedSocket) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	s.TCPConn = conn.(*net.TCPConn)
	return s, nil
}

func (s *watchedSocket) Read(data []byte) (int, error) {
	defer s.watch()()
	s.unanswered = 0
	return s.TCPConn.Read(data)
}

func (s *watchedSocket) Write(data []byte) (int, error) {
	s.unanswered += len(data)
	defer s.watch()()
	return s.TCPConn.Write(data)
}

// watch watches one read or write, until stop is called.
func (s *watchedSocket) watch() (stop func()) {
	session := s.session
	if session == "" {
		return func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	timer := time.AfterFunc(maxSilence+time.Duration(s.unanswered)*time.Second/minUploadRate, func() {
		for working := true; working && ctx.Err() == nil; {
			working = s.connector.isWorking(ctx, session)
			// If the statement has only just finished, this also gives its reply time to arrive.
			time.Sleep(maxSilence / 6)
		}
		if ctx.Err() == nil {
			_ = s.Close()
		}
	})
	return func() {
		timer.Stop()
		cancel()
	}
}

func (s *watchedSocket) Close() error {
	c := s.connector
	c.mu.Lock()
	defer c.mu.Unlock()
	if s.session != "" && !slices.Contains(c.abandoned, s.session) {
		c.abandoned = append(c.abandoned, s.session)
	}
	return s.TCPConn.Close()
}
