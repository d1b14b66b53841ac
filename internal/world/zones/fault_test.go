package zones_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/client"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/zonestest"
)

func TestAShortOrdealEndsOnTheRightHash(t *testing.T) {
	bareRig(t).Suffer(zonestest.Ordeal{Seed: 1, Faults: 4, Lease: 2 * time.Second, Tell: func(faults []string, took time.Duration) { t.Log(faults, took) }})
}

func TestNothingIsLostWhenNodesComeAndGo(t *testing.T) {
	r, _ := newRig(t)
	r.Node()
	w := r.Witness(zonestest.SmallPlan(), 50)
	w.AwaitMotion()
	r.Node()
	r.Node()
	r.Node()
	for _, victim := range []struct{ of, which int }{{4, 1}, {3, 0}} { // the second is the conductor
		nodes := r.AwaitDeal(victim.of)
		w.AwaitMotion()
		nodes[victim.which].Kill()
	}
	nodes := r.AwaitDeal(2)
	nodes[1].Freeze()
	w.AwaitMotion()
	nodes[1].Thaw()
	r.AwaitDeal(2)
	w.AwaitMotion()
	w.Judge()
}

func TestNothingIsLostWhenTheBrokerOrTheDatabaseFails(t *testing.T) {
	r, broker := newRig(t)
	relay := r.NewRelay()
	r.DB = relay.Address
	r.Node()
	r.Node()
	w := r.Witness(zonestest.SmallPlan(), 50)
	awaitTrouble := func(trouble string) {
		r.Until(trouble, func() bool { return w.Gateways[1].Status().Trouble == trouble })
	}
	r.AwaitDeal(2)
	w.AwaitMotion()
	broker.Restart()
	w.AwaitMotion()

	broker.Wipe()
	awaitTrouble("the broker is away")
	broker.Restart()
	w.AwaitMotion()

	relay.PauseAt("receipt")
	awaitTrouble("waiting for the database")
	relay.Resume()
	w.AwaitMotion()
	w.Judge()
}

// A trap is two nodes, each behind a relay that catches an action on its way to the database.
type trap struct {
	*zonestest.Rig
	gateway *client.Gateway
	relays  [2]*zonestest.Relay
	nodes   [2]*proctest.Process
}

func newTrap(t *testing.T) (p trap) {
	p.Rig, _ = newRig(t)
	p.gateway = p.Gateway(zonestest.SmallPlan())
	for i := range p.nodes {
		p.relays[i] = p.NewRelay()
		p.relays[i].PauseAt(planting.Player)
		p.nodes[i] = p.Node("--db", p.relays[i].Address)
	}
	p.AwaitDeal(2)
	return p
}

var planting = nature.Action{Verb: nature.Plant, Player: "Ada Lovelace", Map: "meadow", Width: 9, Height: 70}

// spring returns the node that is caught, and its relay.
func (p trap) spring() (*proctest.Process, *zonestest.Relay) {
	var i int
	p.Until("the write is under way", func() bool { i = slices.IndexFunc(p.relays[:], (*zonestest.Relay).Paused); return i >= 0 })
	p.relays[1-i].Resume()
	return p.nodes[i], p.relays[i]
}

func TestAFrozenNodeCanWriteNothing(t *testing.T) {
	p := newTrap(t)
	ctx, giveUp := context.WithCancel(t.Context())
	go func() { _, _ = p.gateway.Act(ctx, planting) }()
	conductor, relay := p.spring()
	conductor.Freeze()
	giveUp()
	p.AwaitDeal(1)
	p.Must(p.gateway.Step(t.Context()))

	relay.Resume()
	conductor.Thaw()
	p.AwaitDeal(2)
	if log, err := p.Site().Store.ActionsAfter(t.Context(), store.Checkpoint{}); err != nil || len(log) > 0 {
		t.Errorf("the log has %d actions, with error %v", len(log), err)
	}
}

func TestAnActionWhoseAnswerIsLostIsTakenOnce(t *testing.T) {
	p := newTrap(t)
	var acting errgroup.Group
	var shown live.Moment
	acting.Go(func() (err error) { shown, err = p.gateway.Act(t.Context(), planting); return err })
	conductor, relay := p.spring()
	conductor.Kill()
	relay.Resume()
	p.Must(acting.Wait())
	p.Must(p.gateway.Step(t.Context()))
	if now := p.gateway.Status(); shown.Actions != 1 || now.Actions != 1 {
		t.Errorf("the action was shown at %+v, and the world is at %+v", shown, now)
	}
}
