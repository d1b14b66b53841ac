package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/lab"
)

var emptyKind = lab.Kind[int, int]{Name: "nothing", Open: func(int) (lab.Runner[int], error) {
	return func(context.Context, int, int) (int, error) { return 0, nil }, nil
}}

// latency times a batch of one empty trial, which is the minimum time for each step of a search.
func latency(w measure.Workspace) {
	const batches = 5000
	group, closeAll := newProcessGroup(w)
	defer closeAll()
	ctx := context.Background()
	broker := group.StartBroker()
	startInProcessWorker(group, broker.URL, 1, emptyKind)

	median := func(executor lab.Executor) int64 {
		times := make([]time.Duration, batches)
		for i := range times {
			start := time.Now()
			measure.Must(emptyKind.Run(ctx, executor, 0, lab.Batch{Hi: 1}, func(int) error { return nil }))
			times[i] = time.Since(start)
		}
		slices.Sort(times)
		return times[batches/2].Microseconds()
	}
	local := median(lab.Pool{})
	remote := median(newJob(group, broker.URL))
	broker.Interrupt()
	fmt.Printf("An empty batch takes %d µs on local cores, and %d µs through a broker, which spends %d µs on it.\n\n",
		local, remote, broker.CPU().Microseconds()/batches)
}
