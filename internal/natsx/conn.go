// Package natsx connects Ludoprobe to NATS. Every command connects through it, so that flags, TLS, reconnection
// and error messages are the same everywhere.
//
// Start with [Input.Connect], which returns a [Conn]. [Conn.Retry] retries JetStream requests through a restart
// or a leader election. [Publish] splits messages that exceed the server's size limit, and an [Assembler] joins
// them again. [Conn.Fetch] gets a large reply without blocking a slow link.
//
// The subpackages are broker (the embedded server), rpc (calls between processes) and lease (locks that expire).
package natsx

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const (
	connectTimeout = 5 * time.Second
	// maxSilence is how long the broker may send nothing at all before the connection counts as lost.
	maxSilence = 6 * time.Second
)

// A Conn is a connection to NATS. Once established, it reconnects for as long as necessary. Close it after use.
type Conn struct {
	*nats.Conn
	JS jetstream.JetStream
	// Name lists the servers without their credentials, for use in messages.
	Name string

	warn       func(message string)
	lastDenial atomic.Pointer[denial]
}

// Connect connects to the broker. The role, such as "worker", becomes part of the client's name on the server.
// Connect calls warn, from any goroutine, when the connection is lost or restored.
func (in Input) Connect(ctx context.Context, role string, warn func(message string)) (*Conn, error) {
	servers, err := in.parseServers()
	if err != nil {
		return nil, err
	}
	options, err := in.securityOptions()
	if err != nil {
		return nil, err
	}
	var urls, names []string
	for _, server := range servers {
		// The client splits its list at commas, and a password may contain one.
		urls = append(urls, strings.ReplaceAll(server.String(), ",", "%2C"))
		names = append(names, server.Scheme+"://"+server.Host)
	}
	c := &Conn{Name: strings.Join(names, ","), warn: warn}
	options = append(options, c.reconnectOptions()...)
	options = append(options, nats.Name("ludoprobe "+role), nats.Timeout(connectTimeout))

	// nats.Connect takes no context, so it runs in a goroutine that can be abandoned.
	connected := make(chan error)
	go func() {
		var err error
		c.Conn, err = nats.Connect(strings.Join(urls, ","), options...)
		select {
		case connected <- err:
		case <-ctx.Done():
			c.Close()
		}
	}()
	select {
	case err = <-connected:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fault.InField("nats", c.translateError(err))
	}
	c.JS, err = jetstream.New(c.Conn)
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// reconnectOptions makes the client detect an unresponsive server within 6 s, and never stop trying to reconnect.
func (c *Conn) reconnectOptions() []nats.Option {
	var lastWarning string // needs no lock, because the client calls its handlers one at a time
	return []nats.Option{
		nats.MaxReconnects(-1),
		nats.ReconnectWait(200 * time.Millisecond),
		nats.IgnoreAuthErrorAbort(),
		nats.SetCustomDialer(watchingDialer{}),
		nats.PingInterval(maxSilence / 3),
		nats.MaxPingsOutstanding(30), // on a slow link, the replies may be far behind other data
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) {
			c.warn(c.Name + ": lost the connection to the broker; waiting to reconnect")
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			lastWarning = ""
			c.warn(c.Name + ": reconnected to the broker")
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) {
				c.lastDenial.Store(&denial{err: err, at: time.Now()})
			}
			warning := fault.Describe(c.translateError(err), asFlag)
			if warning != lastWarning {
				lastWarning = warning
				c.warn(warning)
			}
		}),
	}
}

// A watchingDialer makes connections that close themselves after [maxSilence].
type watchingDialer struct{}

func (watchingDialer) Dial(network, address string) (net.Conn, error) {
	conn, err := net.DialTimeout(network, address, connectTimeout)
	if err != nil {
		return nil, err
	}
	return watchedConn{conn}, nil
}

type watchedConn struct{ net.Conn }

func (c watchedConn) Read(data []byte) (int, error) {
	timer := time.AfterFunc(maxSilence, func() { _ = c.Close() })
	defer timer.Stop()
	return c.Conn.Read(data)
}

// asFlag names an input by its flag. Connection warnings go only to the terminal or to a service's log.
func asFlag(m fault.Mention) string {
	return m.Named("--" + strings.ReplaceAll(m.Input, "_", "-"))
}

// translateError turns an error from the NATS client into one that tells the user what to do.
func (c *Conn) translateError(err error) error {
	var certErr *tls.CertificateVerificationError
	var dnsErr *net.DNSError
	var netErr *net.OpError
	switch {
	case errors.Is(err, nats.ErrAuthorization), errors.Is(err, nats.ErrAuthExpired), errors.Is(err, nats.ErrAuthRevoked):
		return fault.Atf(c.Name, 0, "the broker refused these credentials; "+
			"give valid ones as nats://user:password@host or nats://token@host, or with %s", fault.Input("nats_creds"))
	case errors.As(err, &certErr):
		return fault.Atf(c.Name, 0, "the broker's certificate is not trusted (%v); "+
			"check the host name, or give the certificate authority with %s", certErr.Err, fault.Input("nats_ca"))
	case errors.Is(err, nats.ErrSecureConnWanted):
		return fault.Atf(c.Name, 0, "the broker does not offer TLS; "+
			"start it with a certificate and key, or use a nats:// URL without %s", fault.Input("nats_ca"))
	case errors.As(err, &dnsErr):
		return fault.Atf(c.Name, 0, "the host cannot be found; check its name")
	case errors.Is(err, nats.ErrNoServers), errors.As(err, &netErr) && netErr.Op == "dial":
		return fmt.Errorf(`%s: no broker is listening there; check the URL, or start one with "ludoprobe broker"`, c.Name)
	case errors.Is(err, nats.ErrNoInfoReceived), netErr != nil:
		return fmt.Errorf("%s: the server there does not respond like a NATS server; check the port", c.Name)
	}
	return fmt.Errorf("%s: %w", c.Name, err)
}

// Broadcast sends a request to every subscriber of a subject and returns all the replies (scatter-gather).
// The number of subscribers is unknown, so it returns once no reply has arrived for half a second.
func (c *Conn) Broadcast(ctx context.Context, subject string, request []byte) (replies [][]byte, err error) {
	inbox, err := c.SubscribeSync(c.NewInbox())
	if err != nil {
		return nil, err
	}
	defer func() { _ = inbox.Unsubscribe() }()
	if err := c.PublishRequest(subject, inbox.Subject, request); err != nil {
		return nil, err
	}
	for ctx.Err() == nil {
		reply, err := inbox.NextMsg(500 * time.Millisecond)
		if errors.Is(err, nats.ErrTimeout) || errors.Is(err, nats.ErrNoResponders) {
			return replies, nil
		}
		if err != nil {
			return nil, err
		}
		replies = append(replies, reply.Data)
	}
	return nil, ctx.Err()
}
