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
	faults = flag.Int("faults", 50, "the length of the ordeal")
	seed   = flag.Uint64("seed", 1, "the ordeal's seed")
)

// loss kills one of three nodes, with the usual lease, and times until a gateway sees the default world pass the tick that it was at.
func loss(w measure.Workshop) {
	r, closeAll := newRig(w)
	defer closeAll()
	startNodes(r, 3)
	g := r.OpenGateway(nature.NewPlan(1))
	table := render.NewTable("<Killed", "Ticks a second asked", "Least s", "Most s")
	for _, rate := range []float64{live.DefaultRate, live.MaxRate} {
		for victim, name := range []string{"the conductor", "another node"} {
			var took []float64
			for round := range *rounds {
				r.Must(g.SetPace(context.Background(), live.Pace{Rate: rate}))
				node := r.WaitForNodes(3)[victim]
				time.Sleep(time.Second + time.Duration(round)*700*time.Millisecond) // to meet other moments of the lease and the checkpoints
				node.Kill()
				start := time.Now()
				r.WaitUntil("the loss is felt", func() bool { return g.Status().Trouble != "" })
				stuck := g.Status().Tick
				r.WaitUntil("the world moves", func() bool { return g.Status().Tick > stuck+1 })
				took = append(took, time.Since(start).Seconds())
				node.Restart()
			}
			table.Add(name, render.Number(rate, 0), render.Number(slices.Min(took), 1), render.Number(slices.Max(took), 1))
		}
	}
	fmt.Println(table)
}

func ordeal(w measure.Workshop) {
	r, closeAll := newRig(w)
	defer closeAll()
	start, times, slowest := time.Now(), map[string]int{}, map[string]time.Duration{}
	verdict := r.RunChaos(zonestest.ChaosRun{Seed: lab.Seed(*seed), Faults: *faults, Lease: 5 * time.Second, OnRound: func(faults []string, took time.Duration) {
		fmt.Printf("%5.1f s  %s\n", took.Seconds(), strings.Join(faults, ", and "))
		for _, name := range faults {
			times[name], slowest[name] = times[name]+1, max(slowest[name], took)
		}
	}})
	table := render.NewTable("<Fault", "Times", "Most s until the world moved")
	for _, name := range slices.Sorted(maps.Keys(times)) {
		table.Add(name, times[name], render.Number(slowest[name].Seconds(), 1))
	}
	fmt.Printf("\n%s\nAfter %v, %d ticks and %d actions, the hash is one process's, %s, and so were all %d pictures.\n",
		table, time.Since(start).Round(time.Second), verdict.Tick, verdict.Actions, verdict.Hash, verdict.Snapshots)
}
