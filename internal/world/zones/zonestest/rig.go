// Package zonestest runs a world on real nodes, for tests and benchmarks, and checks it against one in this process.
package zonestest

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/client"
)

// A Rig is an empty MySQL database and a broker, and the nodes that are started on them.
type Rig struct {
	proctest.Yard
	NATS, DB string
	// NodeFlags are given to every node.
	NodeFlags []string

	database string // with no relay
	nodes    []*proctest.Process
	roll     *natsx.Link
}

// NewRig takes the address of the database. Set NATS before anything is started.
func NewRig(y proctest.Yard, address string) *Rig {
	return &Rig{Yard: y, DB: address, database: address}
}

// Must fails the test on an error.
func (r *Rig) Must(err error) {
	r.T.Helper()
	if err != nil {
		r.T.Fatalf("%v\n%v", err, r.nodes)
	}
}

// Command starts a command on the rig's broker and database. Later flags override those.
func (r *Rig) Command(words string, flags ...string) *proctest.Process {
	r.T.Helper()
	return r.Start(slices.Concat(strings.Fields(words), []string{"--nats", r.NATS, "--db", r.DB}, flags)...)
}

// Node starts a node.
func (r *Rig) Node(flags ...string) *proctest.Process {
	r.T.Helper()
	node := r.Command("node", slices.Concat(r.NodeFlags, flags)...)
	r.nodes = append(r.nodes, node)
	return node
}

// Hash has the nodes run the world with some options, and returns its hash.
func (r *Rig) Hash(options string) string {
	r.T.Helper()
	var report struct{ Hash string }
	r.Must(json.Unmarshal([]byte(r.Command("nature run --json "+options).Result()), &report))
	return report.Hash
}

// AwaitDeal waits until just so many nodes share the world, and returns their processes, the conductor's first.
func (r *Rig) AwaitDeal(count int) (dealt []*proctest.Process) {
	r.T.Helper()
	if r.roll == nil {
		r.roll = r.Site().Link
	}
	r.Until("the zones are dealt", func() bool {
		present, _ := zones.Nodes(context.Background(), r.roll) // it is asked again
		conductor := slices.IndexFunc(present, func(p zones.Presence) bool { return p.Conducts })
		if len(present) != count || conductor < 0 {
			return false
		}
		present[0], present[conductor], dealt = present[conductor], present[0], nil
		for _, p := range present {
			i := slices.IndexFunc(r.nodes, func(node *proctest.Process) bool { return strings.Contains(node.Stdout(), " "+p.Name+" ") })
			if i < 0 || p.Epoch == 0 || p.Epoch != present[0].Epoch {
				return false
			}
			dealt = append(dealt, r.nodes[i])
		}
		return true
	})
	return dealt
}

// Site connects this process to the rig.
func (r *Rig) Site() zones.Site {
	r.T.Helper()
	site, err := zones.Connect(context.Background(), natsx.Input{NATS: r.NATS}, r.database, "test", func(string) {})
	r.Must(err)
	r.T.Cleanup(site.Close)
	return site
}

// Gateway opens one in this process, with a link of its own. If there is no world, it starts one from a plan.
func (r *Rig) Gateway(plan nature.Plan) *client.Gateway {
	r.T.Helper()
	options := client.GatewayOptions{Address: r.database, Plan: func() (nature.Plan, error) { return plan, nil }}
	g, err := client.OpenGateway(context.Background(), r.Site(), options)
	r.Must(err)
	r.T.Cleanup(func() { _ = g.Close() })
	return g
}

// SmallPlan is a lively world of two small maps, whose borders run through tiles.
func SmallPlan() nature.Plan {
	plan := nature.NewPlan(1)
	for i, height := range []int{75, 40} {
		m := &plan.Maps[i]
		m.Width, m.Height, m.Settings.Boulder = 64, height, 4
		m.Settings.Sprouts, m.Settings.Lifespan = 0.001, 200
	}
	return plan
}
