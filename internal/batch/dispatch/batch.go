package dispatch

import (
	"context"
	"fmt"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A batch is the state of one call to [Job.Execute]. Other goroutines use only its spec and its channels.
type batch struct {
	job    *Job
	number int
	spec   queue.BatchSpec
	// encodedSpec is kept because each worker requests it in many parts.
	encodedSpec []byte

	results      chan queue.TaskResult
	workerJoined chan struct{}
	done         chan struct{} // closed when Execute returns

	tracker
	// These count consecutive calls of checkQueue.
	failedChecks  int // in which JetStream did not respond
	stalledChecks int // in which workers were idle, but none had a task of this job
}

// Execute implements lab.Executor.
func (j *Job) Execute(ctx context.Context, work lab.Job, yield func(result any) error) error {
	if work.Ranges() == 0 {
		return nil
	}
	spec, err := codec.Encode(work.Spec)
	if err != nil {
		return fmt.Errorf("%s cannot be sent to a worker: %w", work.Kind, err)
	}
	if err := j.startOnce(); err != nil {
		return err
	}
	b := j.beginBatch(queue.BatchSpec{Kind: work.Kind, Spec: spec, Batch: work.Batch})
	defer b.end()

	checks := time.Tick(queue.HeartbeatInterval)
	for len(b.spans) > 0 {
		b.fillQueue()
		select {
		case result := <-b.results:
			b.recordResult(result)
		case <-b.workerJoined: // there are more cores to fill
		case <-checks:
			if err := b.checkQueue(ctx); err != nil {
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		case <-j.ctx.Done():
			return j.ctx.Err()
		}
		if err := b.yieldFinished(ctx, work, yield); err != nil {
			return err
		}
	}
	return nil
}

func (j *Job) beginBatch(spec queue.BatchSpec) *batch {
	b := &batch{
		job:          j,
		spec:         spec,
		encodedSpec:  queue.Encode(spec),
		results:      make(chan queue.TaskResult, 64),
		workerJoined: make(chan struct{}, 1),
		done:         make(chan struct{}),
		tracker:      newTracker(spec.Batch.Ranges()),
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.status.Batches++
	j.status.Kind = spec.Kind
	j.status.Done = 0
	j.status.Trials = spec.Batch.Hi - spec.Batch.Lo
	b.number = j.status.Batches
	j.batches[b.number] = b
	return b
}

func (b *batch) end() {
	b.job.mu.Lock()
	delete(b.job.batches, b.number)
	b.job.mu.Unlock()
	close(b.done)
	if b.tasksInFlight > 0 {
		b.job.sendHeartbeat() // so that workers cancel the tasks now, instead of at the next heartbeat
	}
}

func (b *batch) task(s *span) queue.Task {
	return queue.Task{Job: b.job.id, Batch: b.number, First: s.first, End: s.end}
}

// fillQueue adds tasks until each core has one running and one queued.
func (b *batch) fillQueue() {
	b.job.mu.Lock()
	cores := max(b.job.workers.cores, 1)
	perTrial := b.job.trialTimes[b.spec.Kind]
	b.job.mu.Unlock()
	taskSize := func(remaining int) int { return perTrial.taskSize(b.spec.Batch, remaining, cores) }
	for s := range b.nextTasks(cores, taskSize) {
		b.job.queue.Put(b.task(s))
	}
}

func (b *batch) recordResult(result queue.TaskResult) {
	b.stalledChecks = 0
	if newRanges := b.record(result); newRanges == 0 {
		return
	}
	trials := len(result.Results) * max(b.spec.Batch.Step, 1)
	b.job.mu.Lock()
	defer b.job.mu.Unlock()
	b.job.trialTimes[b.spec.Kind] = b.job.trialTimes[b.spec.Kind].updated(result.Took, trials)
}

// yieldFinished yields the results that are next in order. A failure is also reported in order, after the results
// of all earlier ranges, as it is on one machine.
func (b *batch) yieldFinished(ctx context.Context, work lab.Job, yield func(any) error) error {
	for s := range b.popFinished() {
		if s.failure != nil {
			return b.failureError(s)
		}
		for _, data := range s.results {
			result, err := work.ReadResult(codec.Decoder(data))
			if err != nil {
				return fmt.Errorf("a worker's result for %s cannot be read; the worker may be a different build: %w",
					work.Kind, err)
			}
			if err := yield(result); err != nil {
				return err
			}
		}
		_, hi := work.Range(s.end - 1)
		b.reportProgress(hi - work.Lo)
	}
	return ctx.Err()
}

// reportProgress updates the job's status, which shows only the latest batch.
func (b *batch) reportProgress(trialsDone int) {
	b.job.mu.Lock()
	defer b.job.mu.Unlock()
	if b.job.status.Batches == b.number {
		b.job.status.Done = trialsDone
	}
}

// failureError returns the error with which a failed span ends the batch.
func (b *batch) failureError(s *span) error {
	err := s.failure.Err()
	if s.failure.Deterministic() {
		return err // exactly as on one machine
	}
	lo, _ := b.spec.Batch.Range(s.first)
	if s.failure.NoRetry {
		return fmt.Errorf("%s: the task that starts at trial %d keeps failing: %w", b.spec.Kind, lo, err)
	}
	return fmt.Errorf("%s: the task that starts at trial %d failed %d times, most recently on worker %s: %w",
		b.spec.Kind, lo, s.failures, s.failure.Worker, err)
}
