package coordinator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A membershipChange is a node joining or leaving. It ends an epoch, but is not a failure.
type membershipChange struct{ node, event string }

func (c membershipChange) Error() string { return fmt.Sprintf("node %s has %s", c.node, c.event) }

// listNodes returns the nodes that hold a lease and run this version. They are sorted by name,
// which starts with the host name, so the nodes of one machine get neighbouring zones.
func (c *coordinator) listNodes(ctx context.Context) ([]zones.LeaseInfo, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*c.leases.RenewInterval())
	defer cancel()
	leases, err := c.leases.List(ctx)
	var nodes []zones.LeaseInfo
	for key, info := range leases {
		if strings.HasPrefix(key, zones.NodeLeasePrefix) && info.Version == c.Endpoint.Version {
			nodes = append(nodes, info)
		}
	}
	// The list should include this node, so an empty one is a failure too.
	if err != nil || len(nodes) == 0 {
		return nil, errors.New("cannot get the list of nodes from the broker")
	}
	slices.SortFunc(nodes, func(a, b zones.LeaseInfo) int {
		return cmp.Compare(a.Name+a.Address, b.Name+b.Address)
	})
	return nodes, nil
}

// checkMembership ends the epoch at once if a node has left. If a node has joined, the play loop saves a checkpoint
// and then ends the epoch. Before the zones are assigned there is nothing to save, so the epoch ends at once.
func (e *epoch) checkMembership() {
	current, err := e.listNodes(e.ctx)
	if err != nil {
		return // if the broker stays unreachable, the coordinator loses its lease, which ends the epoch
	}
	for _, node := range e.nodes {
		if !slices.Contains(current, node) {
			e.end(membershipChange{node: node.Name, event: "left, or its lease has expired"})
		}
	}
	for _, node := range current {
		if slices.Contains(e.nodes, node) {
			continue
		}
		change := membershipChange{node: node.Name, event: "joined"}
		if !e.zonesAssigned.Load() {
			e.end(change)
		}
		select {
		case e.nodeJoined <- change:
		default:
		}
	}
}

// assignZones has each node load its zone. It returns the latest tick that any of them played in an earlier epoch.
func (e *epoch) assignZones() (latestTick int, err error) {
	ticks, err := forEachZone(e, func(ctx context.Context, zone int) (int, error) {
		assignment := zones.Assignment{
			Epoch:      e.number,
			Zone:       zone,
			ZoneCount:  len(e.nodes),
			Checkpoint: e.checkpoint.Number,
		}
		return zones.Assign.Call(ctx, e.Endpoint, e.nodes[zone].Address, assignment)
	})
	e.zonesAssigned.Store(true)
	return slices.Max(ticks), err
}

// sendOrder passes one of the ledger's orders to every zone, and returns their reports.
func (e *epoch) sendOrder(data []byte) (reports [][]byte, err error) {
	e.ordersSent++
	return callAllZones(e, zones.ExecuteOrder, zones.Order{Sequence: e.ordersSent, Data: data})
}

// callAllZones sends the same request to every zone, and returns the responses by zone.
func callAllZones[Req, Res any](e *epoch, route rpc.Method[Req, Res], request Req) ([]Res, error) {
	return forEachZone(e, func(ctx context.Context, zone int) (Res, error) {
		return route.Call(ctx, e.Endpoint, zones.ZoneAddress(e.number, zone), request)
	})
}

// forEachZone calls f for all zones concurrently, and returns the results by zone.
// If any call fails, the zones may be inconsistent with each other, so the epoch ends.
func forEachZone[T any](e *epoch, f func(ctx context.Context, zone int) (T, error)) ([]T, error) {
	results := make([]T, len(e.nodes))
	group, ctx := errgroup.WithContext(e.ctx)
	for zone, node := range e.nodes {
		group.Go(func() error {
			name := "node " + node.Name
			err := e.status.waitFor(name, func() (err error) {
				results[zone], err = f(ctx, zone)
				return err
			})
			if err != nil {
				e.end(fmt.Errorf("%s: %w", name, err))
			}
			return err
		})
	}
	_ = group.Wait() // any error is now the cause of the epoch's end
	return results, context.Cause(e.ctx)
}
