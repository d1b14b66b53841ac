package natsx

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Link is a connection to NATS. Once made, it mends itself for as long as it takes. Close it after use.
type Link struct {
	*nats.Conn
	JS jetstream.JetStream
	// Name lists the servers for messages. It has no password.
	Name string

	tell func(news string)
}

// Connect makes a link for a role, such as "worker". It calls tell, from any goroutine, when the link breaks and mends.
func (in Input) Connect(ctx context.Context, role string, tell func(news string)) (*Link, error) {
	servers, err := in.servers()
	if err != nil {
		return nil, err
	}
	options, err := in.security()
	if err != nil {
		return nil, err
	}
	var urls, names []string
	for _, server := range servers {
		urls = append(urls, strings.ReplaceAll(server.String(), ",", "%2C"))
		names = append(names, server.Scheme+"://"+server.Host)
	}
	l := &Link{Name: strings.Join(names, ","), tell: tell}
	options = append(options, l.persistence()...)
	options = append(options, nats.Name("ludoprobe "+role), nats.Timeout(5*time.Second))

	connected := make(chan error)
	go func() {
		var err error
		l.Conn, err = nats.Connect(strings.Join(urls, ","), options...)
		select {
		case connected <- err:
		case <-ctx.Done():
			l.Close()
		}
	}()
	select {
	case err = <-connected:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, l.explain(err)
	}
	if l.JS, err = jetstream.New(l.Conn); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// persistence notices a silent server within 6 s, and never stops trying to connect again.
func (l *Link) persistence() []nats.Option {
	var lastTrouble string // the client calls these one at a time
	return []nats.Option{
		nats.MaxReconnects(-1), nats.ReconnectWait(200 * time.Millisecond), nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(2 * time.Second), nats.MaxPingsOutstanding(2), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { l.tell(l.Name + ": lost the broker, and will go on when it is back") }),
		nats.ReconnectHandler(func(*nats.Conn) { lastTrouble = ""; l.tell(l.Name + ": the broker is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if trouble := l.explain(err).Error(); trouble != lastTrouble {
				lastTrouble = trouble
				l.tell(trouble)
			}
		}),
	}
}

func (l *Link) explain(err error) error {
	var certificate *tls.CertificateVerificationError
	var lookup *net.DNSError
	var network *net.OpError
	switch {
	case errors.Is(err, nats.ErrAuthorization), errors.Is(err, nats.ErrAuthExpired), errors.Is(err, nats.ErrAuthRevoked):
		return fault.Atf(l.Name, 0, "the broker refused these credentials; give the right ones as nats://user:password@host, nats://token@host or --nats-creds")
	case errors.As(err, &certificate):
		return fault.Atf(l.Name, 0, "the broker's certificate is not trusted (%v); check the host's name, or give its authority with --nats-ca", certificate.Err)
	case errors.Is(err, nats.ErrSecureConnWanted):
		return fault.Atf(l.Name, 0, "the broker does not offer TLS; start it with --cert and --key, or use nats:// and no --nats-ca")
	case errors.As(err, &lookup):
		return fault.Atf(l.Name, 0, "the host cannot be found; check its name")
	case errors.Is(err, nats.ErrNoServers), errors.As(err, &network) && network.Op == "dial":
		return fmt.Errorf(`%s: no broker answers there; check the URL, or start one with "ludoprobe broker"`, l.Name)
	case errors.Is(err, nats.ErrNoInfoReceived), network != nil:
		return fmt.Errorf("%s: something listens there, but does not answer as NATS does; check the port", l.Name)
	}
	return fmt.Errorf("%s: %w", l.Name, err)
}
