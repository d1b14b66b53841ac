// Package worker takes tasks from the queue and runs them. It knows no game, only the lab.Kinds that it is given.
//
// [Serve] starts one goroutine for each core. Each takes a task, runs it, and sends the result to the task's job.
// Between tasks, the worker caches each batch's spec and runners, until the job's heartbeats say that the batch has
// ended, or stop. Package queue defines the messages.
package worker

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

// maxDeliveries stops a task that crashes every worker that takes it, for example by exhausting its memory.
const maxDeliveries = 5

// Options configure a worker.
type Options struct {
	Name    string // unique among workers
	Version string
	Cores   int
	// Kinds returns the kinds of work that the worker can run. It is called once for each job, with a context
	// that ends when the job does.
	Kinds func(context.Context, op.Env) []lab.AnyKind
	Log   *slog.Logger
}

type worker struct {
	Options
	conn       *natsx.Conn
	queue      *queue.Queue
	stop       context.CancelCauseFunc
	recreating sync.Mutex // held by the goroutine that is recreating the queue

	mu             sync.Mutex
	jobs           map[string]*job          // by ID
	running        map[jetstream.Msg]string // the tasks in progress, with their job IDs
	rangesDone     int
	warnedVersions map[string]bool // other versions that have been logged
}

// Serve runs tasks until ctx ends. It calls ready once jobs can discover the worker.
func Serve(ctx context.Context, conn *natsx.Conn, options Options, ready func()) error {
	q, err := queue.Open(ctx, conn, options.Version)
	if err != nil {
		return err
	}
	outer := ctx
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	w := &worker{
		stop:           stop,
		Options:        options,
		conn:           conn,
		queue:          q,
		jobs:           map[string]*job{},
		running:        map[jetstream.Msg]string{},
		warnedVersions: map[string]bool{},
	}
	err = errors.Join(
		queue.Listen(ctx, conn, queue.JobHeartbeats, w.handleJobHeartbeat),
		queue.Listen(ctx, conn, queue.WorkerDiscovery, w.handleDiscovery),
	)
	if err != nil {
		return err
	}
	_ = conn.Flush() // if the connection is down, it has already warned
	ready()

	var cores sync.WaitGroup
	defer cores.Wait()
	for range w.Cores {
		cores.Go(func() { w.runTasks(ctx) })
	}
	ticks := time.Tick(queue.HeartbeatInterval)
	for {
		select {
		case <-ctx.Done():
			if outer.Err() != nil {
				return nil
			}
			return context.Cause(ctx)
		case <-ticks:
			w.tick()
		}
	}
}

// runTasks is the loop of one core. It does not prefetch, so no task waits behind a long one.
func (w *worker) runTasks(ctx context.Context) {
	for ctx.Err() == nil {
		msg, err := w.queue.Next(ctx)
		if err == nil {
			w.handleTask(ctx, msg)
		} else if !errors.Is(err, nats.ErrTimeout) && ctx.Err() == nil {
			w.recreateQueue(ctx)
		}
	}
}

// recreateQueue lets one core at a time try to recreate the queue. If that fails, so does the next fetch, which
// leads here again. If the broker refuses for good, the worker stops.
func (w *worker) recreateQueue(ctx context.Context) {
	if w.conn.IsConnected() && w.recreating.TryLock() {
		defer w.recreating.Unlock()
		start := time.Now()
		if refusal := w.conn.Refusal(w.queue.Recreate(ctx), start); refusal != nil {
			w.stop(refusal)
		}
	}
	time.Sleep(queue.HeartbeatInterval / 10)
}

// handleTask runs a task and sends its result. It always acknowledges the task, even without a result, because a
// job that still needs the task queues it again.
func (w *worker) handleTask(ctx context.Context, msg jetstream.Msg) {
	defer func() { _ = msg.Ack() }()
	var t queue.Task
	if codec.Decode(msg.Data(), &t) != nil {
		return
	}
	w.mu.Lock()
	b := w.batchFor(ctx, t)
	w.running[msg] = t.Job
	w.mu.Unlock()

	result := w.runTask(b, t, msg)

	w.mu.Lock()
	delete(w.running, msg)
	w.rangesDone += len(result.Results)
	w.mu.Unlock()
	if b.ctx.Err() != nil {
		return // the batch has ended, and any failure is only a result of that
	}
	if failure := result.Failure; failure != nil && !failure.Deterministic() {
		w.Log.Error("a task failed", "kind", b.spec().Kind, "error", failure.Message)
	}
	queue.Publish(w.conn, queue.Results.Subject(t.Job), result)
}

func (w *worker) runTask(b *batch, t queue.Task, msg jetstream.Msg) queue.TaskResult {
	spec := b.spec()
	if b.ctx.Err() != nil {
		return queue.TaskResult{}
	}
	if metadata, err := msg.Metadata(); err == nil && metadata.NumDelivered > maxDeliveries {
		failure := queue.NoRetryf("%d workers in a row stopped responding while running it; "+
			"check their logs, as it may need more memory than they have", maxDeliveries)
		return queue.TaskResult{Batch: t.Batch, First: t.First, Failure: failure}
	}
	result, err := b.run(spec, t)
	if err != nil {
		result.Failure = &queue.Failure{Error: remoteerr.From(err), Worker: w.Name}
	}
	return result
}

// tick tells JetStream that the running tasks are still in progress, and drops jobs whose heartbeats have stopped.
func (w *worker) tick() {
	if !w.conn.IsConnected() {
		return // no heartbeat can arrive, so missing ones do not count
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for msg := range w.running {
		_ = msg.InProgress() // at worst, another worker runs the task too
	}
	for id, j := range w.jobs {
		j.missedHeartbeats++
		if j.missedHeartbeats > maxMissedHeartbeats {
			w.dropJob(id)
		}
	}
}

func (w *worker) handleDiscovery(_ any, reply string) {
	queue.Publish(w.conn, reply, w.status(""))
}

// status describes the worker to the job with the given ID, which may be empty.
func (w *worker) status(jobID string) queue.WorkerStatus {
	w.mu.Lock()
	defer w.mu.Unlock()
	status := queue.WorkerStatus{
		Name:    w.Name,
		Version: w.Version,
		Cores:   w.Cores,
		Busy:    len(w.running),
		Ranges:  w.rangesDone,
	}
	for _, id := range w.running {
		if id == jobID {
			status.HasTask = true
		}
	}
	return status
}
