package main

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/zonestest"
	"github.com/ludoprobe/ludoprobe/lab"
)

var (
	faults = flag.Int("faults", 50, "how many faults the chaos part injects")
	seed   = flag.Uint64("seed", 1, "the seed of the chaos part")
)

// loss kills one of three nodes that run the default world with the default lease, and measures the time until a
// gateway sees a new tick.
func loss(w measure.Workspace) {
	c, closeAll := newTestCluster(w)
	defer closeAll()
	startNodes(c, 3)
	g := c.OpenGateway(nature.NewPlan(1))
	table := render.NewTable("<Killed", "Ticks a second asked", "Min s", "Max s")
	for _, rate := range []float64{live.DefaultRate, live.MaxRate} {
		for victim, name := range []string{"the coordinator", "another node"} {
			var took []float64
			for round := range *rounds {
				c.Must(g.SetPace(context.Background(), live.Pace{Rate: rate}))
				node := c.WaitForNodes(3)[victim]
				// Vary the timing relative to lease renewals and checkpoints.
				time.Sleep(time.Second + time.Duration(round)*700*time.Millisecond)
				node.Kill()
				start := time.Now()
				c.WaitUntil("the gateway reports the loss", func() bool { return g.Status().Trouble != "" })
				stuck := g.Status().Tick
				c.WaitUntil("the world advances", func() bool { return g.Status().Tick > stuck+1 })
				took = append(took, time.Since(start).Seconds())
				node.Restart()
			}
			table.Add(name, render.Number(rate, 0), render.Number(slices.Min(took), 1), render.Number(slices.Max(took), 1))
		}
	}
	fmt.Println(table)
}

// chaos injects random faults into a cluster, and checks its world against a replay in one process.
func chaos(w measure.Workspace) {
	c, closeAll := newTestCluster(w)
	defer closeAll()
	start := time.Now()
	times := map[string]int{}
	slowest := map[string]time.Duration{}
	result := c.RunChaos(zonestest.ChaosRun{
		Seed:   lab.Seed(*seed),
		Faults: *faults,
		Lease:  5 * time.Second,
		OnRound: func(faults []string, took time.Duration) {
			fmt.Printf("%5.1f s  %s\n", took.Seconds(), strings.Join(faults, ", and "))
			for _, name := range faults {
				times[name]++
				slowest[name] = max(slowest[name], took)
			}
		},
	})
	table := render.NewTable("<Fault", "Times", "Max s until the world advanced")
	for _, name := range slices.Sorted(maps.Keys(times)) {
		table.Add(name, times[name], render.Number(slowest[name].Seconds(), 1))
	}
	fmt.Printf("\n%s\nAfter %v, %d ticks and %d actions, the hash %s and all %d snapshots match a single process.\n",
		table, time.Since(start).Round(time.Second), result.Tick, result.Actions, result.Hash, result.Snapshots)
}
