package natsx

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const (
	// retryTimeout allows for the loss of a quorum, which is detected within 20 s, and for the election after it.
	retryTimeout = 40 * time.Second
	// retryWarnAfter is how long retries go on before the user is warned.
	retryWarnAfter = 5 * time.Second
	// attemptTimeout is short, because a request that is sent during an election never gets a reply.
	attemptTimeout = 2 * time.Second
	retryPause     = 100 * time.Millisecond
)

// Replicas returns the replica count for a new stream or bucket: one on a single server, and three on a cluster,
// which must therefore have at least three servers. The result is valid only while connected.
func (c *Conn) Replicas() int {
	if c.ConnectedClusterName() == "" {
		return 1
	}
	return 3
}

// Retry repeats a JetStream request until it succeeds, for up to 40 s, so that it survives a restart or a
// leader election. The request must be idempotent.
func (c *Conn) Retry(ctx context.Context, request func(context.Context) error) error {
	warning := time.AfterFunc(retryWarnAfter, func() {
		if c.IsConnected() {
			c.warn(c.JetStreamWarning())
		}
	})
	defer warning.Stop()

	start := time.Now()
	for {
		err := c.attempt(ctx, request)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case c.lacksJetStream(err):
			return fault.InField("nats", fault.Atf(c.Name, 0,
				"this NATS server or account has no JetStream; start the server with -js, or enable it for the account"))
		case time.Since(start) > retryTimeout || c.IsClosed():
			return fmt.Errorf("%s: JetStream has been unavailable for %v; "+
				"a cluster needs three servers, with at least two running: %w", c.Name, retryTimeout, err)
		}
		time.Sleep(retryPause)
	}
}

// JetStreamWarning returns the warning to show while JetStream is not responding.
func (c *Conn) JetStreamWarning() string {
	return c.Name + ": JetStream is not responding; waiting in case it is electing a leader, " +
		"which needs two of the three servers"
}

func (c *Conn) attempt(ctx context.Context, request func(context.Context) error) error {
	if !c.IsConnected() { // the request may call Replicas, which needs a connection
		return errors.New("not connected to NATS")
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	return request(ctx)
}

// lacksJetStream reports whether err means that JetStream is disabled, so that a retry cannot help.
func (c *Conn) lacksJetStream(err error) bool {
	if errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return true
	}
	enabled, _ := c.ConnectedServerJetStream()
	standalone := c.ConnectedClusterName() == "" && c.IsConnected()
	return standalone && !enabled && errors.Is(err, nats.ErrNoResponders)
}
