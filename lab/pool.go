package lab

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
)

// A Pool is the Executor that uses this machine's cores.
type Pool struct {
	Workers int // 0 means one for each core
}

// lead is how many ranges a worker may be ahead of the one awaited. It bounds the results held.
const lead = 16

type task struct {
	lo, hi int
	done   chan outcome
}

type outcome struct {
	result any
	err    error
}

// Execute implements Executor. No worker is left running when it returns.
func (p Pool) Execute(ctx context.Context, job Job, yield func(result any) error) error {
	workers := p.Workers
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	ranges := job.Ranges()
	workers = min(workers, ranges)

	ctx, cancel := context.WithCancel(ctx)
	tasks := make(chan task, workers*lead)
	var running sync.WaitGroup
	defer func() {
		cancel()
		close(tasks)
		running.Wait()
	}()
	for range workers {
		running.Go(func() { work(ctx, job, tasks) })
	}

	var awaited []chan outcome
	for issued := 0; issued < ranges || len(awaited) > 0; awaited = awaited[1:] {
		for ; issued < ranges && len(awaited) < cap(tasks); issued++ {
			next := task{done: make(chan outcome, 1)}
			next.lo, next.hi = job.Range(issued)
			awaited = append(awaited, next.done)
			tasks <- next
		}
		first := <-awaited[0]
		if first.err != nil {
			return first.err
		}
		if err := yield(first.result); err != nil {
			return err
		}
	}
	return nil
}

// work answers every task that it takes, if only with an error, so that nobody waits in vain.
func work(ctx context.Context, job Job, tasks <-chan task) {
	run, err := guarded(job.Open)
	for t := range tasks {
		var result any
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			result, err = guarded(func() (any, error) { return run(ctx, t.lo, t.hi) })
		}
		t.done <- outcome{result, err}
		runtime.Gosched() // or with every core busy, a result that ends the job waits 10 ms to be seen
	}
}

// guarded turns a panic into an error. Nobody else could catch it on a worker's goroutine, and it would end a whole server.
func guarded[T any](do func() (T, error)) (_ T, err error) {
	defer func() {
		if bug := recover(); bug != nil {
			err = fmt.Errorf("a bug stopped the work: %v\n%s", bug, debug.Stack())
		}
	}()
	return do()
}
