package natsx

import (
	"context"
	"errors"
	"fmt"
	"slices"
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

// JetStream's error codes for requests that would be refused again.
const (
	accountLimit        jetstream.ErrorCode = 10002
	consumerLimit       jetstream.ErrorCode = 10026
	streamLimit         jetstream.ErrorCode = 10027
	memoryLimit         jetstream.ErrorCode = 10028
	storageLimit        jetstream.ErrorCode = 10047
	invalidStream       jetstream.ErrorCode = 10052
	subjectsOverlap     jetstream.ErrorCode = 10065
	replicasUnsupported jetstream.ErrorCode = 10074
	maxBytesRequired    jetstream.ErrorCode = 10113
	noLimitsForReplicas jetstream.ErrorCode = 10120
	maxAckPendingLimit  jetstream.ErrorCode = 10121
	streamSizeLimit     jetstream.ErrorCode = 10122
)

var permanentCodes = []jetstream.ErrorCode{
	accountLimit, consumerLimit, streamLimit, memoryLimit, storageLimit, invalidStream, subjectsOverlap,
	replicasUnsupported, maxBytesRequired, noLimitsForReplicas, maxAckPendingLimit, streamSizeLimit,
}

// A denial is the broker's report that this user may not use a subject. It does not arrive as a reply.
type denial struct {
	err error
	at  time.Time
}

// WithReplicas calls create with the replica count for a new stream or bucket: one on a single server, and three on a
// cluster, which must therefore have at least three servers.
func (c *Conn) WithReplicas(create func(replicas int) error) error {
	if !c.IsConnected() {
		return errNotConnected
	}
	if c.ConnectedClusterName() != "" {
		// A single server may have a cluster name too. Only its refusal shows that it is alone.
		err := create(3)
		if apiErr, ok := errors.AsType[*jetstream.APIError](err); !ok || apiErr.ErrorCode != replicasUnsupported {
			return err
		}
	}
	return create(1)
}

var errNotConnected = errors.New("not connected to NATS")

// Retry repeats a JetStream request until it succeeds, for up to 40 s, so that it survives a restart or a
// leader election. The request must be idempotent. A [Conn.Refusal] is not retried.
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
		case c.Refusal(err, start) != nil:
			return c.Refusal(err, start)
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
	if !c.IsConnected() {
		return errNotConnected
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	return request(ctx)
}

// Refusal returns an error for the user if a JetStream request, made at the given time, failed in a way that a retry
// cannot help. Otherwise it returns nil.
func (c *Conn) Refusal(err error, start time.Time) error {
	refusal := func(format string, args ...any) error {
		return fault.InField("nats", fault.Atf(c.Name, 0, format, args...))
	}
	apiErr, answered := errors.AsType[*jetstream.APIError](err)
	denied := c.lastDenial.Load()
	switch {
	case c.lacksJetStream(err):
		return refusal("this NATS server or account has no JetStream; " +
			"start the server with -js, or enable it for the account")
	case answered && slices.Contains(permanentCodes, apiErr.ErrorCode):
		return refusal("JetStream refused the request: %s; check the limits and the other streams "+
			"of this server and account", apiErr.Description)
	case errors.Is(err, context.DeadlineExceeded) && denied != nil && denied.at.After(start):
		return refusal("%v; give this NATS user that permission", denied.err)
	}
	return nil
}

func (c *Conn) lacksJetStream(err error) bool {
	if errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return true
	}
	enabled, _ := c.ConnectedServerJetStream()
	standalone := c.IsConnected() && (c.ConnectedClusterName() == "" || len(c.Servers()) == 1)
	return standalone && !enabled && errors.Is(err, nats.ErrNoResponders)
}
