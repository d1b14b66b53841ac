package coordinator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A changeOfNodes ends a term, and is no failure.
type changeOfNodes struct{ node, how string }

func (c changeOfNodes) Error() string { return fmt.Sprintf("node %s has %s", c.node, c.how) }

// nodes returns those that have leases and play by this version's rules. A machine's nodes are neighbours.
func (c *conductor) nodes(ctx context.Context) (nodes []zones.Card, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*c.leases.Beat())
	defer cancel()
	cards, err := c.leases.List(ctx)
	for key, card := range cards {
		if strings.HasPrefix(key, zones.NodeKey) && card.Version == c.Office.Version {
			nodes = append(nodes, card)
		}
	}
	slices.SortFunc(nodes, func(a, b zones.Card) int { return cmp.Compare(a.Name+a.Address, b.Name+b.Address) })
	if err != nil || nodes == nil {
		return nil, errors.New("the broker does not say which nodes have leases")
	}
	return nodes, nil
}

// callRoll ends the term if a node has gone. A new one waits until the world is saved, if there is any to save yet.
func (t *term) callRoll() {
	now, err := t.conductor.nodes(t.ctx)
	if err != nil {
		return // if this lasts, so does the conductor's own failure to renew its lease
	}
	for _, node := range t.nodes {
		if !slices.Contains(now, node) {
			t.end(changeOfNodes{node.Name, "left, or its lease has run out"})
		}
	}
	for _, node := range now {
		if slices.Contains(t.nodes, node) {
			continue
		}
		change := changeOfNodes{node.Name, "joined"}
		if !t.dealt.Load() {
			t.end(change)
		}
		select {
		case t.joined <- change:
		default:
		}
	}
}

// deal has each node open its zone, and returns the latest tick that any of them had played before.
func (t *term) deal() (reached int, err error) {
	ticks, err := callAll(t, func(ctx context.Context, zone int) (int, error) {
		deal := zones.Deal{Epoch: t.epoch.Number, Zone: zone, Zones: len(t.nodes), Checkpoint: t.saved.Number}
		return zones.DealTo.Call(ctx, t.Office, t.nodes[zone].Address, deal)
	})
	t.dealt.Store(true)
	return slices.Max(ticks), err
}

// askAll puts one question to every zone.
func askAll[Q, A any](t *term, route rpc.Route[Q, A], question Q) ([]A, error) {
	return callAll(t, func(ctx context.Context, zone int) (A, error) {
		return route.Call(ctx, t.Office, zones.ZoneAddress(t.epoch.Number, zone), question)
	})
}

// callAll makes a call for each zone at once. If one fails, the zones may no longer agree, so the term ends.
func callAll[A any](t *term, call func(ctx context.Context, zone int) (A, error)) ([]A, error) {
	answers := make([]A, len(t.nodes))
	calls, ctx := errgroup.WithContext(t.ctx)
	for zone, node := range t.nodes {
		calls.Go(func() error {
			name := "node " + node.Name
			err := t.herald.await(name, func() (err error) { answers[zone], err = call(ctx, zone); return err })
			if err != nil {
				t.end(fmt.Errorf("%s: %w", name, err))
			}
			return err
		})
	}
	_ = calls.Wait()
	return answers, context.Cause(t.ctx)
}

// everyBeat does something often enough for a lease, until the term ends.
func (t *term) everyBeat(do func()) {
	for {
		select {
		case <-t.ctx.Done():
			return
		case <-time.After(t.leases.Beat()):
			do()
		}
	}
}
