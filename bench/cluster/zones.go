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

func onMySQL(part func(measure.Workshop)) func(measure.Workshop) {
	if os.Getenv("LUDOPROBE_TEST_MYSQL") == "" {
		return func(measure.Workshop) { log.Print(storetest.ErrNoServer) }
	}
	return part
}

// newRig has an empty database, and no broker yet.
func newRig(w measure.Workshop) (_ *zonestest.TestCluster, closeAll func()) {
	yard, closeAll := newYard(w)
	address, drop, err := storetest.NewMySQL()
	measure.Must(err)
	yard.T.Cleanup(drop)
	return zonestest.NewCluster(yard, address), closeAll
}

// startNodes returns them, and then their broker.
func startNodes(r *zonestest.TestCluster, count int) (processes []*proctest.Process) {
	broker := r.StartBroker()
	r.NATS = broker.URL
	for range count {
		processes = append(processes, r.StartNode())
	}
	for _, node := range processes {
		node.WaitForOutput("serves the world")
	}
	r.WaitUntil("one conducts", func() bool {
		return slices.ContainsFunc(processes, func(p *proctest.Process) bool { return strings.Contains(p.Stderr(), "conducting") })
	})
	return append(processes, broker.Process)
}

// A play is a run of the world, and the processes that took part in it, the command last.
type play struct {
	time      time.Duration
	result    string
	processes []*proctest.Process
}

// playOn runs the rig's world on some nodes, or with none in one process. All have ended when it returns.
func playOn(r *zonestest.TestCluster, nodes int, options string) (p play) {
	args := append(strings.Fields("nature run --json "+options), "--db", r.DB)
	if nodes > 0 {
		p.processes = startNodes(r, nodes)
		args = append(args, "--nats", r.NATS)
	}
	start, command := time.Now(), r.Start(args...)
	p.result = command.Result()
	p.time = time.Since(start)
	for _, process := range p.processes {
		process.Kill() // or the last nodes would take over from the first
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

// zoneSpeed times whole commands, which make the world, and store it in MySQL. Each process has one core.
func zoneSpeed(w measure.Workshop) {
	const ticks = 10_000
	counts := []int{0, 1, 2, 4}
	plays := make([][]play, len(counts))
	for range *rounds {
		for i, nodes := range counts {
			r, closeAll := newRig(w)
			plays[i] = append(plays[i], playOn(r, nodes, fmt.Sprint("--until ", ticks)))
			closeAll()
		}
	}
	table := render.NewTable("<Default world, 10,000 ticks", "Ticks a second", "Against one process", "Processor ms a tick", "The broker's share")
	var alone play
	for i, nodes := range counts {
		p := slices.MinFunc(plays[i], func(a, b play) int { return cmp.Compare(a.time, b.time) })
		var work, brokers time.Duration
		if nodes == 0 {
			alone = p
		} else if brokers = p.processes[nodes].CPU(); p.result != alone.result {
			log.Panicf("%s gave another world", describe(nodes))
		}
		for _, process := range p.processes {
			work += process.CPU()
		}
		table.Add(describe(nodes), render.Number(ticks/p.time.Seconds(), 0), render.Number(alone.time.Seconds()/p.time.Seconds(), 2),
			render.Number(1e3*work.Seconds()/ticks, 2), render.Number(1e3*brokers.Seconds()/ticks, 2))
	}
	fmt.Println(table)
}

// zoneMemory resumes a large world that nodes have stored, so that none of them has to read it whole.
func zoneMemory(w measure.Workshop) {
	r, closeAll := newRig(w)
	defer closeAll()
	playOn(r, 8, "--maps meadow:4096 --set founders=0.0125 --until 1")
	table := render.NewTable("<One map of 4096 × 4096, 20 ticks", "Peak MB of the largest")
	for i, nodes := range []int{8, 4, 2, 0} {
		r.WaitUntil("the nodes have let go", func() bool { return nodes > 0 || r.Start("nature", "export", "--db", r.DB).Wait() == 0 })
		p, peak := playOn(r, nodes, fmt.Sprint("--until ", 21+20*i)), 0.0
		for _, process := range p.processes[:max(nodes, 1)] {
			peak = max(peak, measure.PeakMegabytes(process.ExitState()))
		}
		table.Add(describe(nodes), render.Number(peak, 0))
	}
	fmt.Println(table)
}
