package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type workload struct{ name, command string }

var workloads = []workload{
	{"contest", "goblins tournament games/goblins/testdata/field25.csv --games 1500"},
	{"advise", "goblins advise"},
	{"script's sweep", "sweep examples/risk.star --vary attackers=1..20 --sample --runs 30000"},
	{"fast model", "run catan --runs 2000000"},
}

func twoWorkers(yard proctest.ProcessGroup, url string) (workers []*proctest.Process) {
	for range 2 {
		worker := yard.Start("worker", "--nats", url)
		worker.WaitForOutput("is ready")
		workers = append(workers, worker)
	}
	return workers
}

// A cost is what a command took on the clock, and of all its processes' cores.
type cost struct{ clock, cpu time.Duration }

func (c cost) least(other cost) cost { return cost{min(c.clock, other.clock), min(c.cpu, other.cpu)} }

// compare times whole commands. The broker and the command take their share of the same two cores.
// The ratio of processor times is for a busy machine, whose clock says nothing.
func compare(workloads ...workload) func(measure.Workshop) {
	return func(w measure.Workshop) {
		table := render.NewTable("<Workload", "Two local cores, s", "Two one-core workers, s", "Speed", "By processor time")
		for _, load := range workloads {
			local := cost{time.Hour, time.Hour}
			spread := local
			for range *rounds {
				run := w.Ludoprobe(2, strings.Fields(load.command)...).Run()
				local, spread = local.least(cost{run.Time, run.CPU}), spread.least(load.onWorkers(w, string(run.Stdout)))
			}
			percent := func(a, b time.Duration) string { return render.Number(100*a.Seconds()/b.Seconds(), 0) + "%" }
			table.Add(load.name, render.Number(local.clock.Seconds(), 2), render.Number(spread.clock.Seconds(), 2),
				percent(local.clock, spread.clock), percent(local.cpu, spread.cpu))
		}
		fmt.Println(table)
	}
}

func (load workload) onWorkers(w measure.Workshop, want string) cost {
	yard, closeAll := newYard(w)
	defer closeAll()
	broker := yard.StartBroker()
	helpers := append(twoWorkers(yard, broker.URL), broker.Process)
	run := w.Ludoprobe(2, append(strings.Fields(load.command), "--nats", broker.URL)...).Run()
	if string(run.Stdout) != want {
		yard.T.Fatalf("the workers gave another %s", load.name)
	}
	total := cost{run.Time, run.CPU}
	for _, helper := range helpers {
		helper.Interrupt()
		total.cpu += helper.CPU()
	}
	return total
}
