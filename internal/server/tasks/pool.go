// Package tasks runs the server's operations in child processes of the same program.
//
// A process for each task gives three guarantees that goroutines cannot. Its memory can be measured, so one budget
// covers every operation. It can be killed, so a task always stops within a second. And it has its own priority, so
// tasks yield to the live world, and guests' tasks yield to the host's. A few idle processes are kept, so that a small
// call need not start one.
package tasks

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
)

const (
	maxIdleProcesses = 3 // for each role
	// A process that still has more memory than this after its task is not kept.
	maxIdleMemory = 48 << 20
)

// A Pool runs tasks. It is safe for concurrent use.
type Pool struct {
	workers int
	kernel  string
	budget  *budget

	mutex sync.Mutex
	idle  map[bool][]*process // by whether they are for guests
}

// An Observer receives a running task's progress and warnings.
type Observer interface {
	SetProgress(Progress)
	AddWarning(message string)
}

// NewPool returns a pool whose tasks each use this many cores, and this kernel.
func NewPool(workers int, kernel string) *Pool {
	return &Pool{
		workers: workers,
		kernel:  kernel,
		budget:  newBudget(memory.Limit() - serverMemory()),
		idle:    map[bool][]*process{},
	}
}

// Run runs a task, and returns its encoded result. If ctx ends first, the failure is its cause.
func (pool *Pool) Run(ctx context.Context, task Task, observer Observer) ([]byte, *problem.Problem) {
	p, err := pool.take(task.ByGuest)
	if err != nil {
		return nil, problem.New(http.StatusServiceUnavailable, "could not start a process for %s: %v", task.Operation, err)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	used := &usage{byGuest: task.ByGuest, stop: stop}
	pool.budget.add(used)
	defer pool.budget.remove(used)

	// A large request waits until the child reads it. If that fails, the child has exited, and its reports end.
	go func() { _ = p.requests.Encode(request{Task: task, Workers: pool.workers, Kernel: pool.kernel}) }()
	for {
		select {
		case <-ctx.Done():
			if task.Broker != nil {
				p.stop(2 * stopGracePeriod)
			} else {
				p.stop(0)
			}
			return nil, problem.FromError(context.Cause(ctx), problem.At("body"))
		case r, isAlive := <-p.reports:
			if !isAlive {
				p.stop(stopGracePeriod)
				return nil, p.crashProblem(task)
			}
			if r.Progress != nil {
				observer.SetProgress(*r.Progress)
			}
			if r.Warning != "" {
				observer.AddWarning(r.Warning)
			}
			if r.Ended {
				pool.release(p, r.Memory)
				return r.Result, r.Failure
			}
			pool.budget.update(used, r.Memory)
		}
	}
}

// take returns an idle process that is still alive, or else starts one.
func (pool *Pool) take(byGuest bool) (*process, error) {
	pool.mutex.Lock()
	idle := slices.DeleteFunc(pool.idle[byGuest], (*process).hasExited)
	if last := len(idle) - 1; last >= 0 {
		defer pool.mutex.Unlock()
		pool.idle[byGuest] = idle[:last]
		return idle[last], nil
	}
	pool.idle[byGuest] = nil
	pool.mutex.Unlock()
	return startProcess(byGuest, pool.budget.limit(byGuest))
}

func (pool *Pool) release(p *process, memoryInUse int64) {
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	if memoryInUse > maxIdleMemory || len(pool.idle[p.byGuest]) >= maxIdleProcesses {
		go p.stop(stopGracePeriod)
		return
	}
	pool.idle[p.byGuest] = append(pool.idle[p.byGuest], p)
}

// Close ends the idle processes.
func (pool *Pool) Close() {
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	for _, idle := range pool.idle {
		for _, p := range idle {
			p.stop(stopGracePeriod)
		}
	}
	clear(pool.idle)
}
