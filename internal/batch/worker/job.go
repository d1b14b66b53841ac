package worker

import (
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

// maxMissedHeartbeats is how many heartbeats in a row a job may miss before the worker assumes that it is dead.
const maxMissedHeartbeats = 10

// A job is a worker's state for one command. The worker's mutex guards it.
type job struct {
	ctx              context.Context // ends when the job is dropped
	cancel           context.CancelFunc
	kinds            []lab.AnyKind
	batches          map[int]*batch // by number
	missedHeartbeats int
	logged           bool
}

// batchFor returns the state of a task's batch, and creates it if necessary. The caller must hold the mutex.
func (w *worker) batchFor(ctx context.Context, t queue.Task) *batch {
	j := w.jobs[t.Job]
	if j == nil {
		j = w.newJob(ctx, t.Job)
		w.jobs[t.Job] = j
	}
	if j.batches[t.Batch] == nil {
		j.batches[t.Batch] = w.newBatch(j, t)
	}
	return j.batches[t.Batch]
}

func (w *worker) newJob(ctx context.Context, id string) *job {
	j := &job{batches: map[int]*batch{}}
	j.ctx, j.cancel = context.WithCancel(ctx)
	j.kinds = w.Kinds(j.ctx, op.Env{
		Workers:  w.Cores,
		Progress: func(string, int, int) {},
		Warn:     func(message string) { queue.Publish(w.conn, queue.Warnings.Subject(id), message) },
	})
	return j
}

// dropJob cancels a job's running tasks and frees its state. The caller must hold the mutex.
func (w *worker) dropJob(id string) {
	w.jobs[id].cancel()
	delete(w.jobs, id)
}

func (w *worker) handleJobHeartbeat(status queue.JobStatus, reply string) {
	if reply != "" {
		queue.Publish(w.conn, reply, w.status(status.ID))
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if status.Version != w.Version && !w.warnedVersions[status.Version] {
		w.warnedVersions[status.Version] = true
		w.Log.Warn("ignoring jobs from another version",
			"job", status.Name, "from", status.Machine, "theirs", status.Version, "ours", w.Version)
		return
	}
	j := w.jobs[status.ID]
	if j == nil {
		return
	}
	if status.Ended {
		w.dropJob(status.ID)
		return
	}
	j.missedHeartbeats = 0
	if !j.logged {
		j.logged = true
		w.Log.Info("working", "job", status.Name, "from", status.Machine)
	}
	j.dropEndedBatches(status)
}

func (j *job) dropEndedBatches(status queue.JobStatus) {
	for number, b := range j.batches {
		ended := number <= status.Batches && !slices.Contains(status.Running, number)
		// A batch whose spec never arrived has been cancelled. Dropping it makes its next task ask again.
		if ended || b.ctx.Err() != nil {
			b.cancel()
			delete(j.batches, number)
		}
	}
}
