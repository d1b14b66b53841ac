// Package coordinator directs a world that runs on nodes. It runs on the node that holds the coordinator's lease.
//
// Its work is divided into epochs. Each epoch claims a new fencing token in the database, assigns a zone to each
// node, restores the world from the newest checkpoint and the action log, and then plays ticks and serves requests.
// Any failure, and any change in the set of nodes, ends the epoch. That is the only way of recovering:
// the next epoch starts again from the database.
//
// Start reading at runEpoch in epoch.go.
package coordinator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/natsx/lease"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A coordinator holds the state that lasts from one epoch to the next.
type coordinator struct {
	zones.Session
	leases   *lease.Table[zones.LeaseInfo]
	ownLease *lease.Lease[zones.LeaseInfo]
	log      *slog.Logger

	status               *statusPublisher
	requests             chan func(*epoch) // to be run between ticks
	lastGatewayHeartbeat atomic.Pointer[time.Time]
	lastWarning          string // since the world was last ready, so that a repeated failure is logged once
}

// ErrReplaced is returned when the database has been emptied or overwritten, so that the session's world is gone.
var ErrReplaced = errors.New("the database now holds another world")

// Run coordinates the world until the context ends, or fails with [ErrReplaced].
// The caller must hold ownLease, and end the context if that is lost.
func Run(
	ctx context.Context,
	session zones.Session,
	leases *lease.Table[zones.LeaseInfo],
	ownLease *lease.Lease[zones.LeaseInfo],
	log *slog.Logger,
) error {
	c := &coordinator{
		Session:  session,
		leases:   leases,
		ownLease: ownLease,
		log:      log,
		status:   newStatusPublisher(session.Endpoint),
		requests: make(chan func(*epoch)),
	}
	c.lastGatewayHeartbeat.Store(&time.Time{})

	var publishing sync.WaitGroup
	defer publishing.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	publishing.Go(func() { c.status.run(ctx) })

	log.Info("this node is now the coordinator")
	if err := c.registerHandlers(ctx); err != nil {
		return err
	}
	for ctx.Err() == nil {
		reason := c.runEpoch(ctx)
		if errors.Is(reason, ErrReplaced) {
			return reason
		}
		if ctx.Err() == nil {
			c.afterEpoch(ctx, reason)
		}
	}
	return nil
}

// afterEpoch reports why an epoch ended. If that was a failure, it waits briefly before the next attempt.
func (c *coordinator) afterEpoch(ctx context.Context, reason error) {
	if errors.Is(reason, store.ErrFenced) {
		reason = fmt.Errorf("%w; if this keeps happening, check that all nodes of this database use the same broker",
			reason)
	}
	c.status.setNotReady(reason)
	if _, ok := errors.AsType[membershipChange](reason); ok {
		c.log.Info("reassigning the zones", "reason", reason)
		return
	}
	if reason.Error() != c.lastWarning {
		c.lastWarning = reason.Error()
		c.log.Warn("the world cannot run", "reason", reason)
	}
	select {
	case <-ctx.Done():
	case <-time.After(c.leases.RenewInterval() / 2):
	}
}
