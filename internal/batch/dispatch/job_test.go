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
	for name, test := range map[string]func(*rig){
		"ranges come in order, from runners that are kept": inOrder,
		"batches may run at once":                          atOnce,
		"specs and results may be larger than a message":   large,
		"a fault waits for its turn":                       faultInTurn,
		"a passing failure is tried again":                 passingFailure,
		"a panic fails the job and spares the worker":      panics,
		"an unknown kind is named":                         unknownKind,
		"a batch that is given up frees its workers":       givenUp,
		"a task outlasts the wait for its ack":             longTask,
		"a lost answer is asked for again":                 lostAnswer,
		"a task that ends its workers fails the job":       deadlyTask,
	} {
		tests[name] = func(t *testing.T) { test(newRig(t)) }
	}
	proctest.Together(t, tests)
}

func inOrder(r *rig) {
	var opened atomic.Int64
	kind := lab.Kind[int, int]{Name: "counting", Open: func(spec int) (lab.Runner[int], error) {
		opened.Add(1)
		return counting(smoothly).Open(spec)
	}}
	r.hire(3, kind.Any())
	r.hire(1, kind.Any())
	if next, err := r.count(lab.Batch{Lo: 5, Hi: 700_000, Step: 7}); err != nil || next != 700_005 || opened.Load() > 4 {
		r.Errorf("came to trial %d with %d runners, and error %v", next, opened.Load(), err)
	}
}

func atOnce(r *rig) {
	r.hire(2, counting(smoothly).Any())
	var all sync.WaitGroup
	for trials := range 10 {
		all.Go(func() {
			if next, err := r.count(lab.Batch{Lo: 100 * trials, Hi: 101 * trials}); err != nil || next != 101*trials {
				r.Errorf("batch %d came to trial %d, with error %v", trials, next, err)
			}
		})
	}
	all.Wait()
}

func large(r *rig) {
	spec := make([]byte, 10<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(spec)
	echo := lab.Kind[[]byte, []byte]{Name: "echo", Open: func(spec []byte) (lab.Runner[[]byte], error) {
		return func(_ context.Context, lo, _ int) ([]byte, error) { return spec[lo<<20:][:2<<20], nil }, nil
	}}
	r.hire(2, echo.Any())
	lo := 0
	r.must(echo.Run(r.Context(), r.job, spec, lab.Batch{Lo: 0, Hi: 9, Step: 4}, func(got []byte) error {
		if !bytes.Equal(got, spec[lo<<20:][:2<<20]) {
			r.Errorf("trial %d gave %d other bytes", lo, len(got))
		}
		lo += 4
		return nil
	}))
}

func faultInTurn(r *rig) {
	r.hire(4, counting(func(_ context.Context, lo int) error {
		if lo >= 500 {
			return fault.Atf("a.star", lo, "no")
		}
		return nil
	}).Any())
	if next, err := r.count(lab.Batch{Hi: math.MaxInt}); next != 500 || !fault.Is(err) || !reflect.DeepEqual(fault.All(err)[0], &fault.Fault{File: "a.star", Line: 500, Problem: "no"}) {
		r.Errorf("came to trial %d, with error %v", next, err)
	}
}

func passingFailure(r *rig) {
	var tries atomic.Int64
	r.hire(2, counting(func(_ context.Context, lo int) error {
		if lo == 70 && tries.Add(1) < mostTries {
			return errors.New("not now")
		}
		return nil
	}).Any())
	if next, err := r.count(lab.Batch{Hi: 100}); err != nil || next != 100 {
		r.Errorf("came to trial %d, with error %v", next, err)
	}
}

func panics(r *rig) {
	r.hire(1, counting(func(_ context.Context, lo int) error { return []error{nil, nil}[lo] }).Any())
	_, err := r.count(lab.Batch{Hi: 10})
	r.wantError(err, "counting failed 3 times from trial 2")
	r.wantError(err, "index out of range")
	_, err = r.count(lab.Batch{Hi: 2})
	r.must(err)
}

func unknownKind(r *rig) {
	r.hire(1)
	_, err := r.count(lab.Batch{Hi: 10})
	r.wantError(err, "does not know the work called counting")
}

func givenUp(r *rig) {
	ctx, cancel := context.WithCancel(r.Context())
	endless := counting(func(ctx context.Context, lo int) error {
		if lo >= 100 {
			cancel()
			<-ctx.Done()
		}
		return ctx.Err()
	})
	r.hire(1, endless.Any())
	r.wantError(endless.Run(ctx, r.job, 0, lab.Batch{Lo: 100, Hi: 200}, nil), "canceled")
	_, err := r.count(lab.Batch{Hi: 100})
	r.must(err)
}

func longTask(r *rig) {
	var runs atomic.Int64
	r.hire(2, counting(func(context.Context, int) error {
		runs.Add(1)
		time.Sleep(5 * queue.Beat)
		return nil
	}).Any())
	if _, err := r.count(lab.Batch{Hi: 1}); err != nil || runs.Load() != 1 {
		r.Errorf("it ran %d times, with error %v", runs.Load(), err)
	}
}

// countAfter runs a batch of one task, which a worker gets only after it was mishandled so many times.
func (r *rig) countAfter(times int, mishandle func(jetstream.Msg) error) error {
	q, err := queue.Open(r.Context(), r.connect(), version.Number)
	r.must(err)
	counted := make(chan error, 1)
	go func() {
		_, err := r.count(lab.Batch{Hi: 1})
		counted <- err
	}()
	for times > 0 {
		if message, err := q.Take(r.Context()); err == nil {
			r.must(mishandle(message))
			times--
		}
	}
	r.hire(1, counting(smoothly).Any())
	return <-counted
}

func lostAnswer(r *rig) { r.must(r.countAfter(1, jetstream.Msg.Ack)) }

func deadlyTask(r *rig) {
	r.wantError(r.countAfter(5, jetstream.Msg.Nak), "counting keeps failing from trial 0: 5 workers in turn took it and were lost")
}

func TestOnlyAJobThatNeverHadAWorkerGivesUp(t *testing.T) {
	for _, had := range []bool{false, true} {
		c, warnings := newCrew(), 0
		if had {
			c.hear(queue.Presence{Version: version.Number, Cores: 2})
		}
		for range forgetAfter + giveUpAfter {
			if c.beat(true) != "" {
				warnings++
			}
		}
		if err := c.hopeless(); (err == nil) != had || warnings != 1 || c.cores != 0 {
			t.Errorf("had a worker: %v; it gave %d warnings, counts %d cores, and has error %v", had, warnings, c.cores, err)
		}
	}
}
