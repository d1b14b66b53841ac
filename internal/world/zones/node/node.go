// Package node is one machine's part in a world: it plays the zone that it is dealt, and conducts if nobody else does.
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

// Options are a node's own.
type Options struct {
	Lease   time.Duration
	Workers int
	Log     *slog.Logger
	Ready   func(name string) // is called once the node first has its lease
}

type node struct {
	zones.Site
	Options
	card     zones.Card
	conducts atomic.Bool

	dealing sync.Mutex
	hand    atomic.Pointer[hand]
	reached atomic.Int64 // the latest tick that any of its hands has played
}

// Run runs a node until the context ends, or fails with [coordinator.ErrReplaced]. Once it has started, it outlasts any failure of the others.
func Run(ctx context.Context, site zones.Site, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	machine, _ := os.Hostname() // it is only for people
	address := site.Office.Address
	n := &node{Site: site, Options: options, card: zones.Card{Name: machine + "/" + address[:4], Address: address, Version: site.Office.Version}}
	leases, err := lease.Open[zones.Card](ctx, site.Link, "ludoprobe-world-"+site.World, options.Lease)
	if err == nil {
		err = n.checkVersions(ctx, leases)
	}
	if err == nil {
		err = zones.DealTo.Serve(ctx, site.Office, address, n.take)
	}
	if err == nil {
		_, err = site.Link.Subscribe(zones.RollSubject, n.answerRoll)
	}
	if err != nil {
		return err
	}
	ready := sync.OnceFunc(func() {
		options.Ready(n.card.Name)
		select { // for nodes that were started with this one, or it would be dealt the whole world
		case <-ctx.Done():
		case <-time.After(leases.Beat()):
		}
	})
	leases.Hold(ctx, zones.NodeKey+address, n.card, func(ctx context.Context, _ *lease.Lease[zones.Card]) {
		ready()
		leases.Hold(ctx, zones.ConductorKey, n.card, func(ctx context.Context, held *lease.Lease[zones.Card]) {
			n.conducts.Store(true)
			defer n.conducts.Store(false)
			if err = coordinator.Run(ctx, site, leases, held, n.Log); err != nil {
				stop()
			}
		})
		if errors.Is(context.Cause(ctx), lease.ErrLost) {
			n.Log.Warn("this node's lease ran out; it asks for a new one")
		}
	})
	return err
}

func (n *node) checkVersions(ctx context.Context, leases *lease.Table[zones.Card]) error {
	var others map[string]zones.Card
	err := n.Link.Insist(ctx, func(ctx context.Context) (err error) {
		others, err = leases.List(ctx)
		return err
	})
	for _, other := range others {
		if other.Version != n.card.Version {
			return rpc.CheckVersion(n.card.Version, other.Version)
		}
	}
	return err
}

// take opens a zone. Its context is the node's.
func (n *node) take(ctx context.Context, deal zones.Deal) (reached int, err error) {
	h, err := n.change(ctx, deal)
	if err == nil {
		err = h.open()
	}
	if err != nil {
		return 0, err
	}
	n.Log.Info("holding a zone", "zone", deal.Zone+1, "of", deal.Zones, "epoch", deal.Epoch, "tick", h.tick.Load())
	return int(n.reached.Load()), nil
}

// change drops the old hand for an empty one, unless the deal is from a conductor that has been replaced.
func (n *node) change(ctx context.Context, deal zones.Deal) (*hand, error) {
	n.dealing.Lock()
	defer n.dealing.Unlock()
	if now, err := n.Store.Standing(ctx); err != nil {
		return nil, err
	} else if now.Epoch != deal.Epoch {
		return nil, store.ErrFenced
	}
	h := &hand{node: n, deal: deal}
	h.ctx, h.drop = context.WithCancel(ctx)
	if old := n.hand.Swap(h); old != nil {
		old.drop()
	}
	return h, nil
}

func (n *node) answerRoll(question *nats.Msg) {
	p := zones.Presence{Name: n.card.Name, Version: n.card.Version, Database: n.Store.Name(), Conducts: n.conducts.Load(), Zones: []zones.Band{}}
	if h := n.hand.Load(); h != nil && h.bands.Load() != nil {
		p.Epoch, p.Tick, p.Zones = h.deal.Epoch, int(h.tick.Load()), *h.bands.Load()
	}
	answer, _ := json.Marshal(p) // it has nothing that JSON refuses
	_ = question.Respond(answer)
}
