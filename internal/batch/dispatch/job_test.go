package dispatch

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
	"github.com/ludoprobe/ludoprobe/internal/version"
	"github.com/ludoprobe/ludoprobe/lab"
)

func TestJobs(t *testing.T) {
	tests := map[string]func(*testing.T){}
	for name, test := range map[string]func(*fixture){
		"results arrive in order, and runners are reused":  testResultOrder,
		"batches may run concurrently":                     testConcurrentBatches,
		"specs and results may exceed the message limit":   testLargeMessages,
		"a fault is reported after all earlier results":    testFaultOrder,
		"a transient failure is retried":                   testTransientFailure,
		"a panic fails the job but not the worker":         testPanic,
		"an unknown kind is reported by name":              testUnknownKind,
		"a cancelled batch frees its workers":              testCancelledBatch,
		"a long task is not redelivered":                   testLongTask,
		"a task whose result is lost is queued again":      testLostResult,
		"a task that keeps crashing workers fails the job": testCrashingTask,
	} {
		tests[name] = func(t *testing.T) { test(newFixture(t)) }
	}
	proctest.RunConcurrently(t, tests)
}

func testResultOrder(f *fixture) {
	var opened atomic.Int64
	kind := lab.Kind[int, int]{Name: "counting", Open: func(spec int) (lab.Runner[int], error) {
		opened.Add(1)
		return countingKind(neverFail).Open(spec)
	}}
	f.startWorker(3, kind.Any())
	f.startWorker(1, kind.Any())
	next, err := f.runCounting(lab.Batch{Lo: 5, Hi: 700_000, Step: 7})
	if err != nil || next != 700_005 || opened.Load() > 4 {
		f.Errorf("stopped at trial %d with %d runners, and error %v", next, opened.Load(), err)
	}
}

func testConcurrentBatches(f *fixture) {
	f.startWorker(2, countingKind(neverFail).Any())
	var all sync.WaitGroup
	for trials := range 10 {
		all.Go(func() {
			next, err := f.runCounting(lab.Batch{Lo: 100 * trials, Hi: 101 * trials})
			if err != nil || next != 101*trials {
				f.Errorf("batch %d stopped at trial %d, with error %v", trials, next, err)
			}
		})
	}
	all.Wait()
}

func testLargeMessages(f *fixture) {
	spec := make([]byte, 10<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(spec)
	echo := lab.Kind[[]byte, []byte]{Name: "echo", Open: func(spec []byte) (lab.Runner[[]byte], error) {
		return func(_ context.Context, lo, _ int) ([]byte, error) { return spec[lo<<20:][:2<<20], nil }, nil
	}}
	f.startWorker(2, echo.Any())
	lo := 0
	f.must(echo.Run(f.Context(), f.job, spec, lab.Batch{Lo: 0, Hi: 9, Step: 4}, func(got []byte) error {
		if !bytes.Equal(got, spec[lo<<20:][:2<<20]) {
			f.Errorf("trial %d gave the wrong %d bytes", lo, len(got))
		}
		lo += 4
		return nil
	}))
}

func testFaultOrder(f *fixture) {
	f.startWorker(4, countingKind(func(_ context.Context, lo int) error {
		if lo >= 500 {
			return fault.Atf("a.star", lo, "no")
		}
		return nil
	}).Any())
	next, err := f.runCounting(lab.Batch{Hi: math.MaxInt})
	want := []*fault.Fault{{File: "a.star", Line: 500, Problem: "no"}}
	if next != 500 || !reflect.DeepEqual(fault.All(err), want) {
		f.Errorf("stopped at trial %d, with error %v", next, err)
	}
}

func testTransientFailure(f *fixture) {
	var attempts atomic.Int64
	f.startWorker(2, countingKind(func(_ context.Context, lo int) error {
		if lo == 70 && attempts.Add(1) < maxAttempts {
			return errors.New("not now")
		}
		return nil
	}).Any())
	if next, err := f.runCounting(lab.Batch{Hi: 100}); err != nil || next != 100 {
		f.Errorf("stopped at trial %d, with error %v", next, err)
	}
}

func testPanic(f *fixture) {
	panicFromTrial2 := func(_ context.Context, lo int) error { return []error{nil, nil}[lo] }
	f.startWorker(1, countingKind(panicFromTrial2).Any())
	_, err := f.runCounting(lab.Batch{Hi: 10})
	f.wantError(err, "counting: the task that starts at trial 2 failed 3 times")
	f.wantError(err, "index out of range")
	_, err = f.runCounting(lab.Batch{Hi: 2})
	f.must(err)
}

func testUnknownKind(f *fixture) {
	f.startWorker(1)
	_, err := f.runCounting(lab.Batch{Hi: 10})
	f.wantError(err, "cannot run work of the kind counting")
}

func testCancelledBatch(f *fixture) {
	ctx, cancel := context.WithCancel(f.Context())
	endless := countingKind(func(ctx context.Context, lo int) error {
		if lo >= 100 {
			cancel()
			<-ctx.Done()
		}
		return ctx.Err()
	})
	f.startWorker(1, endless.Any())
	f.wantError(endless.Run(ctx, f.job, 0, lab.Batch{Lo: 100, Hi: 200}, nil), "canceled")
	_, err := f.runCounting(lab.Batch{Hi: 100})
	f.must(err)
}

func testLongTask(f *fixture) {
	var runs atomic.Int64
	f.startWorker(2, countingKind(func(context.Context, int) error {
		runs.Add(1)
		time.Sleep(5 * queue.HeartbeatInterval)
		return nil
	}).Any())
	if _, err := f.runCounting(lab.Batch{Hi: 1}); err != nil || runs.Load() != 1 {
		f.Errorf("it ran %d times, with error %v", runs.Load(), err)
	}
}

// runAfterIntercepting runs a batch of one task. It takes the task off the queue itself, the given number of
// times, before it starts a worker.
func (f *fixture) runAfterIntercepting(times int, intercept func(jetstream.Msg) error) error {
	q, err := queue.Open(f.Context(), f.connect(), version.Number)
	f.must(err)
	done := make(chan error, 1)
	go func() {
		_, err := f.runCounting(lab.Batch{Hi: 1})
		done <- err
	}()
	for times > 0 {
		if message, err := q.Next(f.Context()); err == nil {
			f.must(intercept(message))
			times--
		}
	}
	f.startWorker(1, countingKind(neverFail).Any())
	return <-done
}

func testLostResult(f *fixture) {
	f.must(f.runAfterIntercepting(1, jetstream.Msg.Ack))
}

func testCrashingTask(f *fixture) {
	err := f.runAfterIntercepting(5, jetstream.Msg.Nak)
	f.wantError(err, "the task that starts at trial 0 keeps failing: 5 workers in a row stopped responding")
}
