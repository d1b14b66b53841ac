package dispatch

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/nats-io/nuid"

	"github.com/ludoprobe/ludoprobe/internal/batch/worker"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/natsx/broker"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/version"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A rig is a real broker and a job in the test's own process, so that workers can be given odd kinds.
type rig struct {
	*testing.T
	url string
	job *Job
}

var unheard = slog.New(slog.DiscardHandler)

func newRig(t *testing.T) *rig {
	r, dir := &rig{T: t}, t.TempDir()
	r.serve(func(ready func()) error {
		return broker.Serve(t.Context(), broker.Input{Addr: "127.0.0.1:0", Dir: dir}, unheard, func(url string) { r.url = url; ready() })
	})
	r.job = NewJob(t.Context(), r.connect(), "test", func(message string) { t.Log(message) })
	t.Cleanup(r.job.Close)
	return r
}

// serve starts a service that ends with the test, and waits until it is ready.
func (r *rig) serve(service func(ready func()) error) {
	ready := make(chan error, 2)
	var running sync.WaitGroup
	running.Go(func() { ready <- service(func() { ready <- nil }) })
	r.must(<-ready)
	r.Cleanup(running.Wait)
}

func (r *rig) connect() *natsx.Link {
	l, err := natsx.Input{NATS: r.url}.Connect(r.Context(), "test", func(string) {})
	r.must(err)
	r.Cleanup(l.Close)
	return l
}

func (r *rig) hire(cores int, kinds ...lab.AnyKind) {
	l := r.connect()
	options := worker.Options{Name: nuid.Next(), Version: version.Number, Cores: cores, Kinds: op.Always(kinds), Log: unheard}
	r.serve(func(ready func()) error { return worker.Serve(r.Context(), l, options, ready) })
}

func (r *rig) must(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) wantError(err error, text string) {
	if r.Helper(); err == nil || !strings.Contains(err.Error(), text) {
		r.Fatalf("got error %v, want one with %q", err, text)
	}
}

// counting is a kind whose result is its first trial, unless hitch fails.
func counting(hitch func(ctx context.Context, lo int) error) lab.Kind[int, int] {
	return lab.Kind[int, int]{Name: "counting", Open: func(int) (lab.Runner[int], error) {
		return func(ctx context.Context, lo, _ int) (int, error) { return lo, hitch(ctx, lo) }, nil
	}}
}

func smoothly(context.Context, int) error { return nil }

// count runs a batch of counting, checks the order, and returns the trial that it came to.
func (r *rig) count(batch lab.Batch) (next int, err error) {
	next = batch.Lo
	err = counting(nil).Run(r.Context(), r.job, 0, batch, func(lo int) error {
		if lo != next {
			r.Errorf("got trial %d, want %d", lo, next)
		}
		next += max(batch.Step, 1)
		return nil
	})
	return next, err
}
