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

// crowd has 100 workers of 8 cores on one machine, whose trials sleep in place of playing a game.
func crowd(w measure.Workshop) {
	const workers, cores, nap, ideal = 100, 8, 20 * time.Millisecond, 20 * time.Second
	naps := lab.Kind[int, []float64]{Name: "naps", Open: func(tribes int) (lab.Runner[[]float64], error) {
		return func(context.Context, int, int) ([]float64, error) {
			time.Sleep(nap)
			return make([]float64, tribes), nil
		}, nil
	}}
	yard, closeAll := newYard(w)
	defer closeAll()
	broker := yard.StartBroker()
	for range workers {
		hire(yard, broker.URL, cores, naps)
	}
	start, batch := time.Now(), lab.Batch{Hi: workers * cores * int(ideal/nap)}
	measure.Must(naps.Run(context.Background(), newJob(yard, broker.URL), 25, batch, func([]float64) error { return nil }))
	took := time.Since(start).Seconds()
	broker.Interrupt()
	fmt.Printf("%d workers of %d cores sleep through %s at %.0f%% of the ideal speed. The broker takes %.2f of a core.\n\n",
		workers, cores, render.Count(batch.Hi, "trial"), 100*ideal.Seconds()/took, broker.CPU().Seconds()/took)
}

// hire starts a worker in this process, for a kind that the program does not have.
func hire[S, R any](yard proctest.ProcessGroup, url string, cores int, kind lab.Kind[S, R]) {
	ctx, cancel := context.WithCancel(context.Background())
	l, ready := connect(url), make(chan struct{})
	yard.T.Cleanup(func() { cancel(); l.Close() })
	options := worker.Options{
		Name: nuid.Next(), Version: version.Number, Cores: cores,
		Kinds: op.StaticKinds([]lab.AnyKind{kind.Any()}), Log: slog.New(slog.DiscardHandler),
	}
	go func() { measure.Must(worker.Serve(ctx, l, options, func() { close(ready) })) }()
	<-ready
}

func newJob(yard proctest.ProcessGroup, url string) *dispatch.Job {
	l := connect(url)
	job := dispatch.NewJob(context.Background(), l, "benchmark", func(string) {})
	yard.T.Cleanup(func() { job.Close(); l.Close() })
	return job
}
