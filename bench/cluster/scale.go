package main

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/nats-io/nuid"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/batch/dispatch"
	"github.com/ludoprobe/ludoprobe/internal/batch/worker"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/version"
	"github.com/ludoprobe/ludoprobe/lab"
)

// scale simulates 100 workers of 8 cores on one machine, with trials that sleep instead of playing a game.
func scale(w measure.Workspace) {
	const workers, cores, sleep, ideal = 100, 8, 20 * time.Millisecond, 20 * time.Second
	sleepKind := lab.Kind[int, []float64]{Name: "sleep", Open: func(tribes int) (lab.Runner[[]float64], error) {
		return func(context.Context, int, int) ([]float64, error) {
			time.Sleep(sleep)
			return make([]float64, tribes), nil
		}, nil
	}}
	group, closeAll := newProcessGroup(w)
	defer closeAll()
	broker := group.StartBroker()
	for range workers {
		startInProcessWorker(group, broker.URL, cores, sleepKind)
	}
	start := time.Now()
	batch := lab.Batch{Hi: workers * cores * int(ideal/sleep)}
	job := newJob(group, broker.URL)
	measure.Must(sleepKind.Run(context.Background(), job, 25, batch, func([]float64) error { return nil }))
	took := time.Since(start).Seconds()
	broker.Interrupt()
	fmt.Printf("%d workers of %d cores run %s at %.0f%% of the ideal speed. The broker uses %.2f of a core.\n\n",
		workers, cores, render.Count(batch.Hi, "trial"), 100*ideal.Seconds()/took, broker.CPU().Seconds()/took)
}

// startInProcessWorker runs a worker in this process, so that it can use a kind of work that the binary does not
// have.
func startInProcessWorker[S, R any](group proctest.ProcessGroup, url string, cores int, kind lab.Kind[S, R]) {
	ctx, cancel := context.WithCancel(context.Background())
	conn := connect(url)
	ready := make(chan struct{})
	group.T.Cleanup(func() { cancel(); conn.Close() })
	options := worker.Options{
		Name: nuid.Next(), Version: version.Number, Cores: cores,
		Kinds: op.StaticKinds([]lab.AnyKind{kind.Any()}), Log: slog.New(slog.DiscardHandler),
	}
	go func() { measure.Must(worker.Serve(ctx, conn, options, func() { close(ready) })) }()
	<-ready
}

func newJob(group proctest.ProcessGroup, url string) *dispatch.Job {
	conn := connect(url)
	job := dispatch.NewJob(context.Background(), conn, "benchmark", func(string) {})
	group.T.Cleanup(func() { job.Close(); conn.Close() })
	return job
}
