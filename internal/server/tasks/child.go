package tasks

import (
	"context"
	"encoding/gob"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/lab"
)

// childVariable is the environment variable that tells this program to run the server's tasks.
const childVariable = "LUDOPROBE_TASK_CHILD"

const (
	// maxWarnings is how many of a task's warnings are kept.
	maxWarnings = 20
	// These limit what a failed task makes the server hold.
	maxFaults, maxMessageLength, maxDetailLength = 200, 2000, 20_000
	// stopGracePeriod is how long a stopped task has to tell its workers, before its process ends.
	stopGracePeriod = 300 * time.Millisecond
)

// A request goes from the server to a child, on its standard input. Closing that input stops the child.
type request struct {
	Task    Task
	Workers int
	Kernel  string
}

// A report goes from a child to the server, on its standard output. A running task sends one at regular intervals,
// one for each warning, and one when it ends.
type report struct {
	Memory   int64
	Progress *Progress
	Warning  string

	Ended   bool
	Result  []byte
	Failure *problem.Problem
}

// Progress is how much of a task is done. The total may grow.
type Progress struct {
	Task  string `json:"task"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// ServeIfChild runs the server's tasks, one after another, if this process was started for that. It then never returns.
func ServeIfChild() {
	if os.Getenv(childVariable) == "" {
		return
	}
	_ = os.Unsetenv(childVariable)               // the child's own children run scripts
	signal.Ignore(os.Interrupt, syscall.SIGTERM) // the server decides when its tasks stop
	memory.CollectBefore(memory.Limit())

	ctx, stop := context.WithCancel(context.Background())
	requests := make(chan request)
	go func() {
		readRequests(requests)
		stop()
		time.Sleep(stopGracePeriod)
		os.Exit(0)
	}()
	c := &child{reports: gob.NewEncoder(os.Stdout)}
	for r := range requests {
		c.run(ctx, r)
	}
	os.Exit(0)
}

func readRequests(requests chan<- request) {
	defer close(requests)
	decoder := gob.NewDecoder(os.Stdin)
	for {
		var r request
		if decoder.Decode(&r) != nil {
			return
		}
		requests <- r
	}
}

// shorten limits the size of a problem, which may be nil.
func shorten(p *problem.Problem) *problem.Problem {
	if p == nil {
		return nil
	}
	p.Detail = fault.Truncate(p.Detail, maxDetailLength)
	p.Errors = p.Errors[:min(len(p.Errors), maxFaults)]
	for i := range p.Errors {
		if f := &p.Errors[i]; len(f.Message) > maxMessageLength {
			f.Message = fault.Truncate(f.Message, maxMessageLength)
			f.Parts = nil
		}
	}
	return p
}

type child struct {
	mutex   sync.Mutex
	reports *gob.Encoder
}

func (c *child) send(r report) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	r.Memory = memory.InUse()
	_ = c.reports.Encode(r) // fails only if the server has ended, and then so does this process
}

func (c *child) run(ctx context.Context, r request) {
	var progress atomic.Pointer[Progress]
	var warnings atomic.Int64
	env := op.Env{
		Executor: lab.Pool{Workers: r.Workers},
		Workers:  r.Workers,
		Kernel:   r.Kernel,
		Progress: func(task string, done, total int) { progress.Store(&Progress{task, done, total}) },
		Warn: func(message string) {
			if warnings.Add(1) <= maxWarnings {
				c.send(report{Warning: fault.Truncate(message, maxMessageLength)})
			}
		},
		ReportSaved: func(string) {},
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ended := make(chan report)
	go func() {
		result, failure := r.Task.run(ctx, env)
		ended <- report{Ended: true, Result: result, Failure: shorten(failure), Progress: progress.Load()}
	}()
	ticker := time.NewTicker(memory.CheckInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			c.send(report{Progress: progress.Load()})
		case last := <-ended:
			if memory.InUse() > maxIdleMemory {
				debug.FreeOSMemory() // so that the server may keep this process
			}
			c.send(last)
			return
		}
	}
}
