// Package client connects to a world that runs on nodes. A command uses a [Runner], and a server uses a [Gateway].
//
// Both follow the coordinator's status broadcasts, and send it RPC requests. A request is retried until it is
// answered, so it survives a change of coordinator. Requests that change the world carry an ID, which keeps a retry
// from being applied twice.
package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A client tracks the world's status from the coordinator's updates.
type client struct {
	zones.Session
	changed chan struct{}

	mu         sync.Mutex
	latest     zones.StatusUpdate
	receivedAt time.Time   // when the latest update arrived
	lastReady  live.Status // from the latest update in which the world was ready
	fatalErr   error       // set if the latest update shows that waiting will not help
}

// newClient listens for status updates until the context ends. Until the first one, it reports the stored moment.
func newClient(ctx context.Context, session zones.Session, stored live.Moment) (*client, error) {
	c := &client{
		Session:    session,
		changed:    make(chan struct{}, 1),
		receivedAt: time.Now(),
		lastReady:  live.Status{Moment: stored, Pace: live.Pace{Rate: live.DefaultRate}},
	}
	c.latest.Trouble = "looking for the nodes"
	err := zones.StatusChanged.Subscribe(ctx, session.Endpoint, zones.BroadcastAddress, func(update zones.StatusUpdate) {
		c.applyUpdate(update)
	})
	return c, err
}

// applyUpdate records an update, unless a later one has already arrived.
// It reports whether the update is from the latest known epoch.
func (c *client) applyUpdate(update zones.StatusUpdate) (currentEpoch bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if update.Epoch == 0 {
		// A new coordinator has not claimed an epoch yet, so its update counts as the latest.
		update.Epoch = c.latest.Epoch
		update.Sequence = c.latest.Sequence
	}
	if update.Epoch < c.latest.Epoch {
		return false
	}
	if update.Epoch == c.latest.Epoch && update.Sequence < c.latest.Sequence {
		return true
	}

	before := c.statusLocked()
	c.latest = update
	c.receivedAt = time.Now()
	c.fatalErr = rpc.CheckVersion(c.Endpoint.Version, update.Version)
	if c.fatalErr == nil && update.Fatal {
		c.fatalErr = fault.Newf("%s", update.Trouble)
	}
	if update.Ready {
		c.lastReady = update.Status
	}
	if c.statusLocked() != before {
		c.notifyChanged()
	}
	return true
}

func (c *client) notifyChanged() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// status returns the world's status. It also returns an error if there is a problem that waiting will not solve.
func (c *client) status() (_ live.Status, fatalErr error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.receivedAt) > zones.HeartbeatTimeout {
		c.fatalErr = nil // the coordinator that reported it is gone
	}
	return c.statusLocked(), c.fatalErr
}

func (c *client) statusLocked() live.Status {
	status := c.lastReady
	silent := time.Since(c.receivedAt) > zones.HeartbeatTimeout
	switch {
	case silent && !c.Conn.IsConnected():
		status.Trouble = "not connected to NATS"
	case silent:
		status.Trouble = `no node is running this world; start "ludoprobe node" with the same broker and database`
	case c.fatalErr != nil:
		status.Trouble = c.fatalErr.Error()
	default:
		status.Trouble = c.latest.Trouble
	}
	return status
}

// A timeoutError says why a request got no response in time. The request may still have reached the coordinator.
type timeoutError struct{ reason string }

func (e timeoutError) Error() string { return e.reason }

// call sends a request to the coordinator and waits for the response.
// If the response is from a coordinator that has since been replaced, it sends the request again.
func call[Req, Res any](
	ctx context.Context, c *client, route rpc.Method[Req, zones.Response[Res]], request Req,
) (zones.Response[Res], error) {
	for {
		response, err := route.Call(ctx, c.Endpoint, zones.CoordinatorAddress, request)
		if errors.Is(err, context.DeadlineExceeded) {
			status, _ := c.status()
			return response, timeoutError{reason: cmp.Or(status.Trouble, "the nodes did not answer in time")}
		}
		if err != nil {
			return response, err
		}
		if currentEpoch := c.applyUpdate(response.Update); currentEpoch {
			return response, nil
		}
	}
}

// withRequestID gives a request a random ID, by which the coordinator recognises a retry.
func withRequestID[T any](body T) zones.Idempotent[T] {
	return zones.Idempotent[T]{RequestID: rand.Text(), Body: body}
}

// ensureWorld creates and stores a new world if the database has none. It returns the newest checkpoint.
func ensureWorld(
	ctx context.Context, db *store.Store, address string, newPlan func() (nature.Plan, error),
) (store.Checkpoint, error) {
	for {
		checkpoints, err := db.Checkpoints(ctx)
		if err != nil {
			return store.Checkpoint{}, err
		}
		if len(checkpoints) > 0 {
			return checkpoints[0], nil
		}
		r, err := runner.Open(ctx, runner.Options{Address: address}, newPlan)
		switch {
		case err == nil:
			r.Close()
		case errors.Is(err, store.ErrInUse), errors.Is(err, store.ErrOnNodes):
			// Another process is creating the world too, or has just done so. Look again.
		default:
			return store.Checkpoint{}, err
		}
	}
}
