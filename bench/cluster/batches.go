package main

import (
	"bytes"
	"fmt"
	"log"
	"strings"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/cluster/clustertest"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

var workloads = []struct{ name, command string }{
	{"contest", "goblins tournament games/goblins/testdata/field25.csv --games 1500"},
	{"advise", "goblins advise"},
	{"script's sweep", "sweep examples/risk.star --vary attackers=1..20 --sample --runs 30000"},
	{"fast model", "run catan --runs 2000000"},
}

func twoWorkers(yard clustertest.Yard, url string) (workers []*clustertest.Process) {
	for range 2 {
		worker := yard.Start("worker", "--nats", url)
		worker.Await("is ready")
		workers = append(workers, worker)
	}
	return workers
}

// batches times whole commands. The broker and the command take their share of the same two cores.
func batches(w measure.Workshop) {
	yard, closeAll := newYard(w)
	defer closeAll()
	url := yard.Broker().URL
	twoWorkers(yard, url)
	table := render.NewTable("<Workload", "Two local cores, s", "Two one-core workers, s", "Speed")
	for _, workload := range workloads {
		args := strings.Fields(workload.command)
		runs := measure.Fastest(*rounds, w.Ludoprobe(2, args...), w.Ludoprobe(2, append(args, "--nats", url)...))
		if !bytes.Equal(runs[0].Stdout, runs[1].Stdout) {
			log.Panicf("the workers gave another %s", workload.name)
		}
		local, spread := runs[0].Time.Seconds(), runs[1].Time.Seconds()
		table.Add(workload.name, render.Number(local, 2), render.Number(spread, 2), render.Number(100*local/spread, 0)+"%")
	}
	fmt.Println(table)
}
