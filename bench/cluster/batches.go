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

func startTwoWorkers(group proctest.ProcessGroup, url string) (workers []*proctest.Process) {
	for range 2 {
		worker := group.Start("worker", "--nats", url)
		worker.WaitForOutput("is ready")
		workers = append(workers, worker)
	}
	return workers
}

// A cost is a command's wall time, and the processor time of all the processes that worked on it.
type cost struct{ wall, cpu time.Duration }

func (c cost) min(other cost) cost { return cost{min(c.wall, other.wall), min(c.cpu, other.cpu)} }

// compare times whole commands on local cores and on workers. The broker and the command share the same two cores as
// the workers. On a busy machine, use the ratio of processor times, because wall times are unreliable there.
func compare(workloads ...workload) func(measure.Workspace) {
	return func(w measure.Workspace) {
		table := render.NewTable("<Workload", "Two local cores, s", "Two one-core workers, s", "Speed", "By processor time")
		for _, load := range workloads {
			local := cost{time.Hour, time.Hour}
			remote := local
			for range *rounds {
				run := w.Ludoprobe(2, strings.Fields(load.command)...).Run()
				local = local.min(cost{run.Time, run.CPU})
				remote = remote.min(load.onWorkers(w, string(run.Stdout)))
			}
			percent := func(a, b time.Duration) string { return render.Number(100*a.Seconds()/b.Seconds(), 0) + "%" }
			table.Add(load.name, render.Number(local.wall.Seconds(), 2), render.Number(remote.wall.Seconds(), 2),
				percent(local.wall, remote.wall), percent(local.cpu, remote.cpu))
		}
		fmt.Println(table)
	}
}

func (load workload) onWorkers(w measure.Workspace, want string) cost {
	group, closeAll := newProcessGroup(w)
	defer closeAll()
	broker := group.StartBroker()
	others := append(startTwoWorkers(group, broker.URL), broker.Process)
	run := w.Ludoprobe(2, append(strings.Fields(load.command), "--nats", broker.URL)...).Run()
	if string(run.Stdout) != want {
		group.T.Fatalf("%s gave different output on workers", load.name)
	}
	total := cost{run.Time, run.CPU}
	for _, other := range others {
		other.Interrupt()
		total.cpu += other.CPU()
	}
	return total
}
