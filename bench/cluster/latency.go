package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/lab"
)

var nothing = lab.Kind[int, int]{Name: "nothing", Open: func(int) (lab.Runner[int], error) {
	return func(context.Context, int, int) (int, error) { return 0, nil }, nil
}}

// latency times a batch of one empty trial, which is the least that each step of a search can take.
func latency(w measure.Workshop) {
	const batches = 5000
	yard, closeAll := newYard(w)
	defer closeAll()
	ctx, broker := context.Background(), yard.StartBroker()
	hire(yard, broker.URL, 1, nothing)

	median := func(executor lab.Executor) int64 {
		times := make([]time.Duration, batches)
		for i := range times {
			start := time.Now()
			measure.Must(nothing.Run(ctx, executor, 0, lab.Batch{Hi: 1}, func(int) error { return nil }))
			times[i] = time.Since(start)
		}
		slices.Sort(times)
		return times[batches/2].Microseconds()
	}
	local, spread := median(lab.Pool{}), median(newJob(yard, broker.URL))
	broker.Interrupt()
	fmt.Printf("An empty batch takes %d µs on local cores, and %d µs through a broker, which works %d µs on it.\n\n",
		local, spread, broker.CPU().Microseconds()/batches)
}
