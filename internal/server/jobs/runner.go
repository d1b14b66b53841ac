// Package jobs runs operations for the server.
//
// A [Runner] runs a [Request] in one of two ways. A call runs while the HTTP request waits. A job runs in the
// background, can be polled and cancelled, and has its result stored in the database, where it survives a restart.
// Both have limits on how many run at once and for how long. Package tasks does the work, in child processes.
package jobs

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/problem"
	"github.com/ludoprobe/ludoprobe/internal/server/tasks"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

// Guests are counted separately, so that they cannot use up the host's slots.
var (
	callLimit = taskLimit{noun: "calls", maxConcurrent: 8, hostTimeout: time.Minute, guestTimeout: time.Minute}
	jobLimit  = taskLimit{noun: "jobs", maxConcurrent: 4, guestTimeout: 10 * time.Minute}
)

var errCancelled = problem.New(http.StatusConflict, "the job was cancelled")

// A Broker is the server's connection to NATS, with the options that made it.
type Broker struct {
	Conn    *natsx.Conn // nil if there is no broker
	Options natsx.Input
}

// A Runner runs tasks. It is safe for concurrent use.
type Runner struct {
	ctx     context.Context
	log     *slog.Logger
	pool    *tasks.Pool
	broker  Broker
	records *recordStore
	wg      sync.WaitGroup

	mutex  sync.Mutex
	inUse  map[slotKey]int
	active map[string]*runningJob
}

// NewRunner returns a runner whose jobs are abandoned when ctx ends. With a broker, jobs run on its workers.
func NewRunner(ctx context.Context, env op.Env, db *store.Store, broker Broker) *Runner {
	return &Runner{
		ctx:     ctx,
		log:     env.Log,
		pool:    tasks.NewPool(env.Workers, env.Kernel),
		broker:  broker,
		records: newRecordStore(db),
		inUse:   map[slotKey]int{},
		active:  map[string]*runningJob{},
	}
}

// Close waits until no job is running, and then ends the idle processes.
func (r *Runner) Close() {
	r.wg.Wait()
	r.pool.Close()
}

// Call runs a task and waits for its result.
func (r *Runner) Call(ctx context.Context, task Request) (Result, error) {
	r.mutex.Lock()
	ctx, release, err := r.admit(ctx, callLimit, task.ByGuest)
	r.mutex.Unlock()
	if err != nil {
		return Result{}, err
	}
	defer release()
	var call runningJob
	data, failure := r.pool.Run(ctx, task.Task, &call)
	if failure != nil {
		withWarnings := *failure
		withWarnings.Warnings = call.snapshot().Warnings
		return Result{}, &withWarnings
	}
	return Result{Format: task.Format, Data: data, Warnings: call.snapshot().Warnings}, nil
}

// Start begins a job. If an id is given, it returns the job with that id instead, if that is running or done.
func (r *Runner) Start(ctx context.Context, id string, task Request) (Job, error) {
	if id == "" {
		id = rand.Text()
	} else if job, isUsable := r.reuse(ctx, id); isUsable {
		return job, nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if active := r.active[id]; active != nil { // another request has started it meanwhile
		active.reused.Store(true)
		return active.snapshot(), nil
	}
	ctx, release, err := r.admit(r.ctx, jobLimit, task.ByGuest)
	if err != nil {
		return Job{}, err
	}
	startedBy := auth.Host
	if task.ByGuest {
		startedBy = auth.Guest
	}
	active := &runningJob{
		byGuest:   task.ByGuest,
		cancelKey: rand.Text(),
		ended:     make(chan struct{}),
		job: Job{
			ID: id, Operation: task.Operation, Label: task.Label, State: running,
			Started: time.Now().UTC().Truncate(time.Second), StartedBy: startedBy.String(),
		},
	}
	ctx, active.cancel = context.WithCancelCause(ctx)
	r.active[id] = active
	r.wg.Go(func() {
		r.runJob(ctx, active, task)
		release()
		r.mutex.Lock()
		defer r.mutex.Unlock()
		delete(r.active, id)
		close(active.ended)
	})
	job := active.snapshot()
	job.CancelKey = active.cancelKey
	return job, nil
}

func (r *Runner) reuse(ctx context.Context, id string) (_ Job, isUsable bool) {
	if active := r.find(id); active != nil {
		active.reused.Store(true)
		return active.snapshot(), true
	}
	rec, _ := r.records.load(ctx, id) // if the database is down, the job is run again
	return rec.Job, rec.Job.State == done
}

// runJob runs a job and stores its record. The job's state changes only after the record is stored.
func (r *Runner) runJob(ctx context.Context, active *runningJob, task Request) {
	// Without workers the job runs here, since a visitor has no way to start one.
	if conn := r.broker.Conn; task.Batched && conn != nil && conn.IsConnected() && queue.HasWorkers(ctx, conn) {
		task.Broker = &r.broker.Options
	}
	data, failure := r.pool.Run(ctx, task.Task, active)
	job := active.snapshot()
	switch {
	case failure == nil:
		job.State = done
	case r.ctx.Err() != nil:
		return // the server is shutting down; a client can start the job again later
	case errors.Is(failure, errCancelled):
		job.State = cancelled
	default:
		job.State = failed
		job.Problem = failure
	}
	job = r.records.save(ctx, record{Job: job, Format: task.Format, Result: data}, task.ByGuest)
	details := []any{"operation", job.Operation, "id", job.ID, "state", job.State}
	if job.Problem != nil && job.Problem.Status >= http.StatusInternalServerError {
		details = append(details, "problem", job.Problem.Detail)
	}
	r.log.Info("job ended", details...)
	active.mutex.Lock()
	defer active.mutex.Unlock()
	active.job = job
}

// Job returns a job's status, after waiting up to wait for it to end.
func (r *Runner) Job(ctx context.Context, id string, wait time.Duration) (Job, error) {
	active := r.find(id)
	if active == nil {
		rec, err := r.records.load(ctx, id)
		return rec.Job, err
	}
	select {
	case <-active.ended:
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return active.snapshot(), nil
}

// Cancel stops a job, if it is running. The host may cancel any job, and a guest only one that they started.
// A guest proves that with the job's cancel key, or with its id alone if nobody else has been given the job.
func (r *Runner) Cancel(ctx context.Context, id, key string) (Job, error) {
	if active := r.find(id); active != nil {
		hasKey := subtle.ConstantTimeCompare([]byte(key), []byte(active.cancelKey)) == 1
		isStarter := hasKey || active.byGuest && !active.reused.Load()
		if err := auth.RequireHost(ctx, "cancel a job that someone else started"); err != nil && !isStarter {
			return Job{}, err
		}
		active.cancel(errCancelled)
	}
	return r.Job(ctx, id, time.Second)
}

// Result returns the result of a job that is done.
func (r *Runner) Result(ctx context.Context, id string) (Result, error) {
	if active := r.find(id); active != nil && active.snapshot().State == running {
		return Result{}, problem.New(http.StatusConflict, "the job is still running")
	}
	switch rec, err := r.records.load(ctx, id); {
	case err != nil:
		return Result{}, err
	case rec.Job.State == cancelled:
		return Result{}, errCancelled
	case rec.Job.State == failed:
		return Result{}, rec.Job.Problem
	default:
		return Result{Format: rec.Format, Data: rec.Result, Warnings: rec.Job.Warnings}, nil
	}
}

// Running lists the jobs that are running.
func (r *Runner) Running() []Job {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	list := []Job{}
	for _, id := range slices.Sorted(maps.Keys(r.active)) {
		list = append(list, r.active[id].snapshot())
	}
	return list
}

func (r *Runner) find(id string) *runningJob {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.active[id]
}
