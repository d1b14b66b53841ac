package dispatch

import (
	"context"
	"fmt"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A batch is one call of Execute. Other goroutines use only its order and its channels.
type batch struct {
	job    *Job
	number int
	order  queue.Order

	answers chan queue.Answer
	joined  chan struct{} // a worker has
	over    chan struct{}

	ledger
	watch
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
	if err := j.start(); err != nil {
		return err
	}
	b := j.begin(queue.Order{Kind: work.Kind, Spec: spec, Batch: work.Batch})
	defer b.end()

	for audits := time.Tick(queue.Beat); len(b.spans) > 0 && err == nil; {
		b.issue()
		select {
		case answer := <-b.answers:
			b.hear(answer)
		case <-b.joined:
		case <-audits:
			err = b.audit(ctx)
		case <-ctx.Done():
			err = ctx.Err()
		case <-j.life.Done():
			err = j.life.Err()
		}
		if err == nil {
			err = b.handOver(ctx, work, yield)
		}
	}
	return err
}

func (j *Job) begin(order queue.Order) *batch {
	b := &batch{
		job: j, order: order, ledger: newLedger(order.Batch.Ranges()),
		answers: make(chan queue.Answer, 64), joined: make(chan struct{}, 1), over: make(chan struct{}),
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.notice.Batches++
	j.notice.Kind, j.notice.Done, j.notice.Trials = order.Kind, 0, order.Batch.Hi-order.Batch.Lo
	b.number = j.notice.Batches
	j.batches[b.number] = b
	return b
}

func (b *batch) end() {
	b.job.mutex.Lock()
	delete(b.job.batches, b.number)
	b.job.mutex.Unlock()
	close(b.over)
	if b.out > 0 {
		b.job.giveNotice() // so that workers drop its tasks now, and not at the next beat
	}
}

func (b *batch) task(s *span) queue.Task {
	return queue.Task{Job: b.job.id, Batch: b.number, First: s.first, End: s.end}
}

// issue puts tasks on the queue until each core has one at hand and one waiting.
func (b *batch) issue() {
	b.job.mutex.Lock()
	cores, pace := max(b.job.crew.cores, 1), b.job.paces[b.order.Kind]
	b.job.mutex.Unlock()
	for s := range b.deal(cores, func(left int) int { return pace.ranges(b.order.Batch, left, cores) }) {
		b.job.queue.Put(b.task(s))
	}
}

func (b *batch) hear(answer queue.Answer) {
	b.quiet = 0
	if ranges := b.record(answer); ranges > 0 {
		b.job.mutex.Lock()
		defer b.job.mutex.Unlock()
		b.job.paces[b.order.Kind] = b.job.paces[b.order.Kind].after(answer.Took, len(answer.Results)*max(b.order.Batch.Step, 1))
	}
}

// handOver yields the results that are next in order. A failure, too, waits for its turn, as it does on one machine.
func (b *batch) handOver(ctx context.Context, work lab.Job, yield func(any) error) error {
	for s := range b.finished() {
		if s.failure != nil {
			return b.explain(s)
		}
		for _, data := range s.results {
			result, err := work.ReadResult(codec.Decoder(data))
			if err != nil {
				return fmt.Errorf("a worker's result for %s cannot be read; it may be another build: %w", work.Kind, err)
			}
			if err := yield(result); err != nil {
				return err
			}
		}
		_, hi := work.Range(s.end - 1)
		b.job.mutex.Lock()
		if b.job.notice.Batches == b.number {
			b.job.notice.Done = hi - work.Lo
		}
		b.job.mutex.Unlock()
	}
	return ctx.Err()
}

func (b *batch) explain(s *span) error {
	if s.failure.Certain() {
		return s.failure.Err()
	}
	lo, _ := b.order.Batch.Range(s.first)
	if s.failure.Hopeless {
		return fmt.Errorf("%s keeps failing from trial %d: %w", b.order.Kind, lo, s.failure.Err())
	}
	return fmt.Errorf("%s failed %d times from trial %d, lastly on worker %s: %w", b.order.Kind, s.failures, lo, s.failure.Worker, s.failure.Err())
}
