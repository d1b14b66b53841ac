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
	// patience outlasts the loss of a quorum, noticed within 20 s, and the election after it.
	patience = 40 * time.Second
	// A request that is sent during an election gets no answer, so it is soon sent again.
	attempt, pause = 2 * time.Second, 100 * time.Millisecond
)

// Replicas is how many copies a stream or bucket should have: three on a cluster, which must have that many servers.
// It is right only while the link is connected.
func (l *Link) Replicas() int {
	if l.ConnectedClusterName() == "" {
		return 1
	}
	return 3
}

// Insist makes a request of JetStream until it succeeds, through a restart or an election, for 40 s at most.
// The request must bear repeating.
func (l *Link) Insist(ctx context.Context, request func(context.Context) error) error {
	defer time.AfterFunc(patience/8, func() {
		if l.IsConnected() {
			l.tell(l.Silence())
		}
	}).Stop()
	for start := time.Now(); ; {
		err := l.try(ctx, request)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case l.lacksJetStream(err):
			return fault.Atf(l.Name, 0, "this NATS server or account has no JetStream; start the server with -js, or enable it for the account")
		case time.Since(start) > patience || l.IsClosed():
			return fmt.Errorf("%s: JetStream has not served for %v; a cluster needs three servers, and two of them up: %w", l.Name, patience, err)
		}
		time.Sleep(pause)
	}
}

// Silence is what to tell the user while JetStream does not answer.
func (l *Link) Silence() string {
	return l.Name + ": JetStream does not answer; waiting, as it may be electing a leader, which takes two of three servers"
}

func (l *Link) try(ctx context.Context, request func(context.Context) error) error {
	if !l.IsConnected() { // or Replicas would be wrong
		return errors.New("the broker is away")
	}
	ctx, cancel := context.WithTimeout(ctx, attempt)
	defer cancel()
	return request(ctx)
}

func (l *Link) lacksJetStream(err error) bool {
	enabled, _ := l.ConnectedServerJetStream()
	alone := l.ConnectedClusterName() == "" && l.IsConnected()
	return alone && !enabled && errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount)
}
