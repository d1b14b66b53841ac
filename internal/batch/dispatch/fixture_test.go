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
	"github.com/ludoprobe/ludoprobe/internal/natsx/brokertest"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/version"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A fixture runs a real broker, a job and workers in the test's own process, so that tests can define their own
// kinds of work.
type fixture struct {
	*testing.T
	url string
	job *Job
}

func newFixture(t *testing.T) *fixture { return newFixtureAt(t, brokertest.StartURL(t)) }

// newFixtureAt is like newFixture, with a given broker.
func newFixtureAt(t *testing.T, url string) *fixture {
	f := &fixture{T: t, url: url}
	f.job = NewJob(t.Context(), f.connect(), "test", func(message string) { t.Log(message) })
	t.Cleanup(f.job.Close)
	return f
}

func (f *fixture) connect() *natsx.Conn {
	return brokertest.Connect(f.T, f.url)
}

// startWorker starts a worker that stops when the test ends, and waits until it is ready.
func (f *fixture) startWorker(cores int, kinds ...lab.AnyKind) {
	conn := f.connect()
	options := worker.Options{
		Name:    nuid.Next(),
		Version: version.Number,
		Cores:   cores,
		Kinds:   op.StaticKinds(kinds),
		Log:     slog.New(slog.DiscardHandler),
	}
	ready := make(chan error, 2)
	var running sync.WaitGroup
	running.Go(func() {
		ready <- worker.Serve(f.Context(), conn, options, func() { ready <- nil })
	})
	f.must(<-ready)
	f.Cleanup(running.Wait)
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) wantError(err error, text string) {
	f.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		f.Fatalf("got error %v, want one with %q", err, text)
	}
}

// countingKind returns a kind whose result for a range is its first trial. Each range calls hook, which may fail it.
func countingKind(hook func(ctx context.Context, lo int) error) lab.Kind[int, int] {
	return lab.Kind[int, int]{Name: "counting", Open: func(int) (lab.Runner[int], error) {
		return func(ctx context.Context, lo, _ int) (int, error) { return lo, hook(ctx, lo) }, nil
	}}
}

func neverFail(context.Context, int) error { return nil }

// runCounting runs a batch of countingKind, and checks the order of its results. It returns the first trial of the
// range after the last result.
func (f *fixture) runCounting(batch lab.Batch) (next int, err error) {
	next = batch.Lo
	err = countingKind(nil).Run(f.Context(), f.job, 0, batch, func(lo int) error {
		if lo != next {
			f.Errorf("got trial %d, want %d", lo, next)
		}
		next += max(batch.Step, 1)
		return nil
	})
	return next, err
}
