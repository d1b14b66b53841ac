// Package node is the process that plays one zone of a world.
//
// A node holds a lease in NATS to show that it is alive, and waits for the coordinator to assign it a zone. It then
// executes the coordinator's orders, and exchanges border rows with the neighbouring zones before each tick (a halo
// exchange). Every node also competes for the coordinator's lease, and the winner runs package coordinator as well.
package node

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/ludoprobe/ludoprobe/internal/natsx/lease"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/coordinator"
)

// Options configures a node.
type Options struct {
	Lease   time.Duration // how long the node can be silent before it counts as lost
	Workers int
	Log     *slog.Logger
	Ready   func(name string) // called once, when the node first gets its lease
}

type node struct {
	zones.Session
	Options
	info          zones.LeaseInfo
	leases        *lease.Table[zones.LeaseInfo]
	isCoordinator atomic.Bool

	assignMu   sync.Mutex // held while an assignment's epoch is checked and the zone is replaced
	zone       atomic.Pointer[assignedZone]
	latestTick atomic.Int64 // the latest tick that the node has played in any epoch
}

// Run runs a node until the context ends, or fails with [coordinator.ErrReplaced].
// Once the node has started, it survives failures of the broker, the database and the other nodes.
func Run(ctx context.Context, session zones.Session, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	n, err := start(ctx, session, options)
	if err != nil {
		return err
	}

	session.Store.HideDetails(options.Log) // the reason why the world has stopped is shown to every viewer

	announceReady := sync.OnceFunc(func() {
		n.Ready(n.info.Name)
		// Let nodes that were started at the same time get their leases before the election.
		// Otherwise this node would first have to load the whole world.
		select {
		case <-ctx.Done():
		case <-time.After(n.leases.RenewInterval()):
		}
	})
	var coordinatorErr error
	asCoordinator := func(ctx context.Context, ownLease *lease.Lease[zones.LeaseInfo]) {
		n.isCoordinator.Store(true)
		defer n.isCoordinator.Store(false)
		coordinatorErr = coordinator.Run(ctx, session, n.leases, ownLease, n.Log)
		if coordinatorErr != nil {
			stop()
		}
	}
	asNode := func(ctx context.Context, _ *lease.Lease[zones.LeaseInfo]) {
		announceReady()
		n.leases.Hold(ctx, zones.CoordinatorLeaseKey, n.info, asCoordinator)
		if errors.Is(context.Cause(ctx), lease.ErrLost) {
			n.Log.Warn("this node's lease expired; requesting a new one")
		}
	}
	n.leases.Hold(ctx, zones.NodeLeasePrefix+n.info.Address, n.info, asNode)
	return coordinatorErr
}

// start checks that the node is compatible with the others, and subscribes to its requests.
func start(ctx context.Context, session zones.Session, options Options) (*node, error) {
	leases, err := lease.Open[zones.LeaseInfo](ctx, session.Conn, "ludoprobe-world-"+session.WorldID, options.Lease)
	if err != nil {
		return nil, err
	}
	host, _ := os.Hostname() // the name is only for display and sorting, so an empty one will do
	address := session.Endpoint.Address
	n := &node{
		Session: session,
		Options: options,
		info:    zones.LeaseInfo{Name: host + "/" + address[:4], Address: address, Version: session.Endpoint.Version},
		leases:  leases,
	}
	if err := n.checkVersions(ctx); err != nil {
		return nil, err
	}
	if err := zones.Assign.Serve(ctx, session.Endpoint, address, n.handleAssign); err != nil {
		return nil, err
	}
	if _, err := session.Conn.Subscribe(zones.DiscoverySubject, n.handleDiscovery); err != nil {
		return nil, err
	}
	return n, nil
}

// checkVersions returns an error if any other node runs a different version.
func (n *node) checkVersions(ctx context.Context) error {
	var others map[string]zones.LeaseInfo
	err := n.Conn.Retry(ctx, func(ctx context.Context) (err error) {
		others, err = n.leases.List(ctx)
		return err
	})
	for _, other := range others {
		if err := rpc.CheckVersion(n.info.Version, other.Version); err != nil {
			return err
		}
	}
	return err
}

// handleAssign loads a newly assigned zone. The context is the node's, so the zone outlives the request.
func (n *node) handleAssign(ctx context.Context, assignment zones.Assignment) (latestTick int, err error) {
	z, err := n.replaceZone(ctx, assignment)
	if err != nil {
		return 0, err
	}
	if err := z.load(); err != nil {
		return 0, err
	}
	n.Log.Info("loaded a zone",
		"zone", assignment.Zone+1, "of", assignment.ZoneCount, "epoch", assignment.Epoch, "tick", z.tick.Load())
	return int(n.latestTick.Load()), nil
}

// replaceZone stops the current zone, and returns a new one that is not loaded yet.
// It rejects an assignment whose epoch is not the latest in the database.
func (n *node) replaceZone(ctx context.Context, assignment zones.Assignment) (*assignedZone, error) {
	n.assignMu.Lock()
	defer n.assignMu.Unlock()
	latest, err := n.Store.EpochState(ctx)
	if err != nil {
		return nil, err
	}
	if latest.Epoch != assignment.Epoch {
		return nil, store.ErrFenced
	}
	z := &assignedZone{node: n, assignment: assignment}
	z.ctx, z.stop = context.WithCancel(ctx)
	if old := n.zone.Swap(z); old != nil {
		old.stop()
	}
	return z, nil
}

func (n *node) handleDiscovery(request *nats.Msg) {
	info := zones.NodeStatus{
		Name:          n.info.Name,
		Version:       n.info.Version,
		Database:      n.Store.Name(),
		IsCoordinator: n.isCoordinator.Load(),
		Zones:         []zones.Band{},
	}
	if z := n.zone.Load(); z != nil && z.bands.Load() != nil {
		info.Epoch = z.assignment.Epoch
		info.Tick = int(z.tick.Load())
		info.Zones = *z.bands.Load()
	}
	reply, _ := json.Marshal(info) // cannot fail for this type
	_ = request.Respond(reply)
}
