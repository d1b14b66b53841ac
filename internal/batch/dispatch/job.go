// Package dispatch is the lab.Executor that runs batches on remote workers, through NATS.
//
// A [Job] serves one command. For each batch, [Job.Execute] groups the ranges into tasks, keeps a limited number of
// tasks on the queue, and yields their results in range order, so that the output is the same as on one machine.
//
// Start reading at Execute, in batch.go. A tracker records the state of each range, a trialTime chooses the size
// of tasks, a workerSet counts the available cores, and losttasks.go finds the tasks that must be queued again.
// Package queue defines the messages.
package dispatch

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nuid"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/version"
)

// A Job executes the batches of one command. Close it after use.
type Job struct {
	conn *natsx.Conn
	warn func(string)
	// warned holds the warnings from workers, each of which may find the same problem.
	warned sync.Map
	id     string

	ctx       context.Context // ends when the job is closed
	cancel    context.CancelFunc
	startOnce func() error
	queue     *queue.Queue

	mu         sync.Mutex
	status     queue.JobStatus
	batches    map[int]*batch // those that are running, by number
	workers    workerSet
	trialTimes map[string]trialTime // by kind
}

// NewJob returns an executor for one command, which "ludoprobe status" lists under the given name. Many jobs may
// share a connection. The job sends nothing until its first batch. It may call warn from any goroutine.
func NewJob(ctx context.Context, conn *natsx.Conn, name string, warn func(message string)) *Job {
	id := nuid.Next()
	hostname, _ := os.Hostname() // only for display
	j := &Job{
		conn:       conn,
		warn:       warn,
		id:         id,
		status:     queue.JobStatus{ID: id, Name: name, Machine: hostname, Version: version.Number},
		batches:    map[int]*batch{},
		workers:    newWorkerSet(),
		trialTimes: map[string]trialTime{},
	}
	j.ctx, j.cancel = context.WithCancel(ctx)
	j.startOnce = sync.OnceValue(j.start)
	return j
}

// Close ends the job, and tells the workers to free its state.
func (j *Job) Close() {
	j.cancel()
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.status.Batches > 0 {
		queue.Publish(j.conn, queue.JobHeartbeats, queue.JobStatus{ID: j.id, Version: version.Number, Ended: true})
	}
}

// start opens the queue, subscribes to the job's subjects, and starts the heartbeat.
func (j *Job) start() (err error) {
	j.queue, err = queue.Open(j.ctx, j.conn, version.Number)
	if err != nil {
		return err
	}
	err = errors.Join(
		queue.ServeSpecs(j.ctx, j.conn, j.id, j.encodedSpec),
		queue.Listen(j.ctx, j.conn, queue.Results.Subject(j.id), j.handleResult),
		queue.Listen(j.ctx, j.conn, queue.WorkerReplies.Subject(j.id), j.handleWorkerStatus),
		queue.Listen(j.ctx, j.conn, queue.Warnings.Subject(j.id), j.handleWarning),
		queue.Listen(j.ctx, j.conn, queue.JobDiscovery, j.handleDiscovery),
	)
	if err != nil {
		return err
	}
	j.sendHeartbeat()
	go j.heartbeatLoop()
	return nil
}

func (j *Job) heartbeatLoop() {
	ticks := time.Tick(queue.HeartbeatInterval)
	for {
		select {
		case <-j.ctx.Done():
			return
		case <-ticks:
		}
		// While the connection is down, it warns by itself, and a lack of workers does not count.
		connected := j.conn.IsConnected()
		j.mu.Lock()
		warning := j.workers.tick(connected && len(j.batches) > 0)
		j.mu.Unlock()
		if warning != "" {
			j.warn(j.conn.Name + ": " + warning)
		}
		if connected {
			j.sendHeartbeat()
		}
	}
}

func (j *Job) sendHeartbeat() {
	queue.Request(j.conn, queue.JobHeartbeats, queue.WorkerReplies.Subject(j.id), j.currentStatus())
}

func (j *Job) currentStatus() queue.JobStatus {
	j.mu.Lock()
	defer j.mu.Unlock()
	status := j.status
	status.Running = slices.Collect(maps.Keys(j.batches))
	return status
}

// runningBatch returns nil if the batch has ended.
func (j *Job) runningBatch(number int) *batch {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.batches[number]
}

// encodedSpec returns an empty spec if the batch has ended.
func (j *Job) encodedSpec(number int) []byte {
	if b := j.runningBatch(number); b != nil {
		return b.encodedSpec
	}
	return queue.Encode(queue.BatchSpec{})
}

func (j *Job) handleResult(result queue.TaskResult, _ string) {
	if b := j.runningBatch(result.Batch); b != nil {
		select {
		case b.results <- result:
		case <-b.done:
		}
	}
}

func (j *Job) handleWorkerStatus(worker queue.WorkerStatus, _ string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if isNew := j.workers.update(worker); !isNew {
		return
	}
	for _, b := range j.batches {
		select {
		case b.workerJoined <- struct{}{}:
		default:
		}
	}
}

func (j *Job) handleWarning(warning, _ string) {
	if _, given := j.warned.LoadOrStore(warning, true); !given {
		j.warn(warning)
	}
}

func (j *Job) handleDiscovery(_ any, reply string) {
	queue.Publish(j.conn, reply, j.currentStatus())
}
