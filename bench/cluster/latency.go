package main

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/cluster/dispatch"
	"github.com/ludoprobe/ludoprobe/internal/cluster/worker"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/version"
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
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	broker, ready := yard.Broker(), make(chan struct{})
	theirs, ours := connect(broker.URL), connect(broker.URL)
	defer theirs.Close()
	defer ours.Close()
	options := worker.Options{Version: version.Number, Cores: 1, Kinds: op.Always([]lab.AnyKind{nothing.Any()}), Log: slog.New(slog.DiscardHandler)}
	go func() { measure.Must(worker.Serve(ctx, theirs, options, func() { close(ready) })) }()
	<-ready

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
	local, spread := median(lab.Pool{}), median(dispatch.NewJob(ctx, ours, "latency", func(string) {}))
	broker.Interrupt()
	fmt.Printf("An empty batch takes %d µs on local cores, and %d µs through a broker, which works %d µs on it.\n\n",
		local, spread, broker.CPU().Microseconds()/batches)
}
