// Package jobs runs operations for the server, within its limits: while the caller waits, or as jobs
// that can be watched and cancelled, and whose results outlive a restart.
package jobs

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/batch/dispatch"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

// Guests have limits of their own, so that they never keep the host out.
var (
	callLimit = limit{what: "calls", atOnce: 8, host: time.Minute, guest: time.Minute}
	jobLimit  = limit{what: "jobs", atOnce: 4, guest: 10 * time.Minute}
)

var errCancelled = problem.New(http.StatusConflict, "the job was cancelled")

// A Runner runs tasks. Many goroutines may use it at once.
type Runner struct {
	life    context.Context
	env     op.Env
	broker  *natsx.Link
	records store.Shelf
	working sync.WaitGroup

	mutex    sync.Mutex
	busy     map[seat]int
	underway map[string]*underway
}

// NewRunner returns a runner whose jobs are given up when the context ends. With a broker, they go to its workers.
func NewRunner(life context.Context, env op.Env, db *store.Store, broker *natsx.Link) *Runner {
	return &Runner{life: life, env: env, broker: broker, records: db.Shelf("jobs", recordRoom), busy: map[seat]int{}, underway: map[string]*underway{}}
}

// Wait returns once no job is running.
func (r *Runner) Wait() { r.working.Wait() }

// Call runs a task to its end.
func (r *Runner) Call(ctx context.Context, task Task) (Result, error) {
	r.mutex.Lock()
	ctx, leave, err := r.admit(ctx, callLimit, task)
	r.mutex.Unlock()
	if err != nil {
		return Result{}, err
	}
	defer leave()
	var u underway
	data, failure := task.run(ctx, u.listen(r.env))
	if failure != nil {
		return Result{}, failure
	}
	return Result{task.Format, data, u.now().Warnings}, nil
}

// Start begins a job, unless one with that id is running or done.
func (r *Runner) Start(ctx context.Context, id string, task Task) (Job, error) {
	if job, err := r.Job(ctx, id, 0); err == nil && job.State == done {
		return job, nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if u := r.underway[id]; u != nil {
		return u.now(), nil
	}
	ctx, leave, err := r.admit(r.life, jobLimit, task)
	if err != nil {
		return Job{}, err
	}
	u := &underway{byGuest: task.ByGuest, ended: make(chan struct{}), job: Job{ID: id, Operation: task.Operation, State: running}}
	ctx, u.cancel = context.WithCancelCause(ctx)
	r.underway[id] = u
	r.working.Go(func() {
		r.work(ctx, u, task)
		leave()
		r.mutex.Lock()
		defer r.mutex.Unlock()
		delete(r.underway, id)
		close(u.ended)
	})
	return u.now(), nil
}

// work shows the job as ended only once it is stored.
func (r *Runner) work(ctx context.Context, u *underway, task Task) {
	env := u.listen(r.env)
	// A gateway may have only nodes behind it, and its visitors cannot start a worker.
	if task.Batched && r.broker != nil && r.broker.IsConnected() && queue.Staffed(ctx, r.broker) {
		workers := dispatch.NewJob(ctx, r.broker, strings.ReplaceAll(task.Operation, "/", " "), env.Warn)
		defer workers.Close()
		env.Executor = workers
	}
	data, failure := task.run(ctx, env)
	job := u.now()
	switch {
	case failure == nil:
		job.State = done
	case r.life.Err() != nil:
		return // to be started again, by whoever still wants it
	case errors.Is(failure, errCancelled):
		job.State = cancelled
	default:
		job.State, job.Problem = failed, failure
	}
	if err := r.keep(context.WithoutCancel(ctx), record{Job: job, Format: task.Format, Result: data}); err != nil {
		job.State, job.Problem = failed, problem.New(http.StatusServiceUnavailable, "the result could not be stored: %v", err)
	}
	r.env.Log.Info("job ended", "operation", job.Operation, "id", job.ID, "state", job.State)
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.job = job
}

// Job says how a job is going, once it has ended or the wait is over.
func (r *Runner) Job(ctx context.Context, id string, wait time.Duration) (Job, error) {
	u := r.find(id)
	if u == nil {
		rec, err := r.recall(ctx, id)
		return rec.Job, err
	}
	select {
	case <-u.ended:
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return u.now(), nil
}

// Cancel stops a job, if it is running.
func (r *Runner) Cancel(ctx context.Context, id string) (Job, error) {
	if u := r.find(id); u != nil {
		if err := auth.HostOnly(ctx, "cancel the host's jobs"); err != nil && !u.byGuest {
			return Job{}, err
		}
		u.cancel(errCancelled)
	}
	return r.Job(ctx, id, time.Second)
}

// Result returns what a job made.
func (r *Runner) Result(ctx context.Context, id string) (Result, error) {
	if u := r.find(id); u != nil && u.now().State == running {
		return Result{}, problem.New(http.StatusConflict, "the job is still running")
	}
	switch rec, err := r.recall(ctx, id); {
	case err != nil:
		return Result{}, err
	case rec.Job.State == cancelled:
		return Result{}, errCancelled
	case rec.Job.State == failed:
		return Result{}, rec.Job.Problem
	default:
		return Result{rec.Format, rec.Result, rec.Job.Warnings}, nil
	}
}

// Running lists the jobs that are running.
func (r *Runner) Running() []Job {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	list := []Job{}
	for _, id := range slices.Sorted(maps.Keys(r.underway)) {
		list = append(list, r.underway[id].now())
	}
	return list
}

func (r *Runner) find(id string) *underway {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.underway[id]
}
