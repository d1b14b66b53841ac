package worker

import (
	"context"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/batch/queue"
	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
)

// mostDeliveries stops a task that ends each worker that takes it, as by using up its memory.
const mostDeliveries = 5

// take sees to one task, and then takes it off the queue, answered or not: a job that still wants it issues it again.
func (w *worker) take(ctx context.Context, message jetstream.Msg) {
	defer func() { _ = message.Ack() }()
	var t queue.Task
	if codec.Decode(message.Data(), &t) != nil {
		return
	}
	w.mutex.Lock()
	b := w.batchOf(ctx, t)
	w.held[message] = t.Job
	w.mutex.Unlock()

	answer := w.answer(b, t, message)

	w.mutex.Lock()
	delete(w.held, message)
	w.ranges += len(answer.Results)
	w.mutex.Unlock()
	if b.life.Err() != nil {
		return // whatever failed, it was because of that
	}
	if failure := answer.Failure; failure != nil && !failure.Certain() {
		w.Log.Error("a task failed", "kind", b.order().Kind, "error", failure.Message)
	}
	queue.Tell(w.link, queue.Answers.Of(t.Job), answer)
}

func (w *worker) answer(b *batch, t queue.Task, message jetstream.Msg) queue.Answer {
	order := b.order()
	if b.life.Err() != nil {
		return queue.Answer{}
	}
	if about, err := message.Metadata(); err == nil && about.NumDelivered > mostDeliveries {
		return queue.Answer{Batch: t.Batch, First: t.First, Failure: queue.GiveUpf(
			"%d workers in turn took it and were lost; see their logs, as it may need more memory than they have", mostDeliveries)}
	}
	answer, err := b.run(order, t)
	if err != nil {
		answer.Failure = &queue.Failure{Error: remoteerr.From(err), Worker: w.Name}
	}
	return answer
}
