package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/zonestest"
)

func onMySQL(part func(measure.Workspace)) func(measure.Workspace) {
	if os.Getenv("LUDOPROBE_TEST_MYSQL") == "" {
		return func(measure.Workspace) { log.Print(storetest.ErrNoServer) }
	}
	return part
}

// newTestCluster returns a cluster with an empty database and no broker yet.
func newTestCluster(w measure.Workspace) (_ *zonestest.TestCluster, closeAll func()) {
	group, closeAll := newProcessGroup(w)
	address, drop, err := storetest.NewMySQL()
	measure.Must(err)
	group.T.Cleanup(drop)
	return zonestest.NewCluster(group, address), closeAll
}

// startNodes starts a broker and some nodes. It returns the nodes, followed by the broker.
func startNodes(c *zonestest.TestCluster, count int) (processes []*proctest.Process) {
	broker := c.StartBroker()
	c.NATS = broker.URL
	for range count {
		processes = append(processes, c.StartNode())
	}
	for _, node := range processes {
		node.WaitForOutput("serves the world")
	}
	c.WaitUntil("a coordinator is elected", func() bool {
		return slices.ContainsFunc(processes, func(p *proctest.Process) bool {
			return strings.Contains(p.Stderr(), "is now the coordinator")
		})
	})
	return append(processes, broker.Process)
}

// A worldRun is the outcome of "nature run". The last of its processes is the command itself.
type worldRun struct {
	time      time.Duration
	result    string
	processes []*proctest.Process
}

// runWorld runs the cluster's world on that many nodes, or in one process if nodes is 0. All the processes have
// ended when it returns.
func runWorld(c *zonestest.TestCluster, nodes int, options string) (p worldRun) {
	args := append(strings.Fields("nature run --json "+options), "--db", c.DB)
	if nodes > 0 {
		p.processes = startNodes(c, nodes)
		args = append(args, "--nats", c.NATS)
	}
	start := time.Now()
	command := c.Start(args...)
	p.result = command.Result()
	p.time = time.Since(start)
	for _, process := range p.processes {
		process.Kill() // after a clean stop, the other nodes would load its zone
	}
	p.processes = append(p.processes, command)
	return p
}

func describe(nodes int) string {
	if nodes == 0 {
		return "one process"
	}
	return render.Count(nodes, "node")
}

// zoneSpeed times whole commands, including creating the world and storing it in MySQL. Each process has one core.
func zoneSpeed(w measure.Workspace) {
	const ticks = 10_000
	counts := []int{0, 1, 2, 4}
	runs := make([][]worldRun, len(counts))
	for range *rounds {
		for i, nodes := range counts {
			c, closeAll := newTestCluster(w)
			runs[i] = append(runs[i], runWorld(c, nodes, fmt.Sprint("--until ", ticks)))
			closeAll()
		}
	}
	table := render.NewTable("<Default world, 10,000 ticks", "Ticks a second", "Against one process",
		"Processor ms a tick", "The broker's share")
	var alone worldRun
	for i, nodes := range counts {
		p := slices.MinFunc(runs[i], func(a, b worldRun) int { return cmp.Compare(a.time, b.time) })
		var work, brokers time.Duration
		if nodes == 0 {
			alone = p
		} else {
			brokers = p.processes[nodes].CPU()
		}
		if p.result != alone.result {
			log.Panicf("%s gave a different world", describe(nodes))
		}
		for _, process := range p.processes {
			work += process.CPU()
		}
		table.Add(describe(nodes), render.Number(ticks/p.time.Seconds(), 0),
			render.Number(alone.time.Seconds()/p.time.Seconds(), 2),
			render.Number(1e3*work.Seconds()/ticks, 2), render.Number(1e3*brokers.Seconds()/ticks, 2))
	}
	fmt.Println(table)
}

// zoneMemory measures peak memory after resuming a large world. Nodes stored it, so none has to read all of it.
func zoneMemory(w measure.Workspace) {
	c, closeAll := newTestCluster(w)
	defer closeAll()
	runWorld(c, 8, "--maps meadow:4096 --set founders=0.0125 --until 1")
	table := render.NewTable("<One map of 4096 × 4096, 20 ticks", "Peak MB of the largest")
	for i, nodes := range []int{8, 4, 2, 0} {
		c.WaitUntil("the nodes have released the world", func() bool {
			return nodes > 0 || c.Start("nature", "export", "--db", c.DB).Wait() == 0
		})
		p := runWorld(c, nodes, fmt.Sprint("--until ", 21+20*i))
		peak := 0.0
		for _, process := range p.processes[:max(nodes, 1)] {
			peak = max(peak, measure.PeakMegabytes(process.ExitState()))
		}
		table.Add(describe(nodes), render.Number(peak, 0))
	}
	fmt.Println(table)
}
