// Package queue is what jobs and workers agree on.
//
// A job is one command's batches. It puts each Task on a JetStream work queue, and all else goes as
// plain messages: a worker asks the job for the batch's Order, and sends it an Answer. The job holds the
// only copy that matters, and issues again whatever has left the queue unanswered.
package queue

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/ludoprobe/ludoprobe/internal/natsx"
)

const (
	// Beat is how often a job gives notice of itself, and a worker tells JetStream that its tasks are under way.
	Beat = time.Second
	// ackWait is how long a silent worker keeps a task.
	ackWait = 4 * Beat

	streamName = "LUDOPROBE_TASKS"
	tasks      = "ludoprobe.tasks."
)

// A Queue holds the tasks of one version of Ludoprobe, so no worker is ever given another version's.
type Queue struct {
	link     *natsx.Link
	version  string
	stream   jetstream.Stream
	consumer jetstream.Consumer
}

// Open finds the queue, or makes it.
func Open(ctx context.Context, l *natsx.Link, version string) (*Queue, error) {
	q := &Queue{link: l, version: strings.ReplaceAll(version, ".", "_")}
	err := l.Insist(ctx, func(ctx context.Context) (err error) {
		q.stream, q.consumer, err = q.ensure(ctx)
		return err
	})
	return q, err
}

// Mend makes the queue again if it has gone, as it does when a lone broker restarts.
func (q *Queue) Mend(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*Beat)
	defer cancel()
	_, _, err := q.ensure(ctx)
	return err
}

func (q *Queue) ensure(ctx context.Context) (jetstream.Stream, jetstream.Consumer, error) {
	stream, err := q.link.JS.Stream(ctx, streamName)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = q.link.JS.CreateStream(ctx, jetstream.StreamConfig{
			Name: streamName, Subjects: []string{tasks + ">"}, Retention: jetstream.WorkQueuePolicy,
			Storage: jetstream.MemoryStorage, Replicas: q.link.Replicas(),
			MaxAge: 24 * time.Hour, MaxBytes: 64 << 20, // for what dead jobs leave while there are no workers
		})
	}
	if err != nil {
		return nil, nil, err
	}
	consumer, err := stream.Consumer(ctx, "workers_"+q.version)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		// MaxDeliver would leave a task in the stream with nobody told, so workers count deliveries themselves.
		consumer, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: "workers_" + q.version, FilterSubject: tasks + q.version + ".>",
			AckWait: ackWait, MaxAckPending: -1, MaxWaiting: 1 << 16,
		})
	}
	return stream, consumer, err
}

// subject is the task's own. With the job's random ID in it, no run is taken for another.
func (q *Queue) subject(t Task) string {
	return fmt.Sprintf("%s%s.%s.%d.%d", tasks, q.version, t.Job, t.Batch, t.First)
}

// Put adds a task, and does not wait to hear that it arrived.
func (q *Queue) Put(t Task) { Tell(q.link, q.subject(t), t) }

// Holding looks at which of a job's tasks are waiting or under way.
func (q *Queue) Holding(ctx context.Context, job string) (holds func(Task) bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, Beat)
	defer cancel()
	info, err := q.stream.Info(ctx, jetstream.WithSubjectFilter(tasks+q.version+"."+job+".>"))
	if err != nil {
		return nil, err
	}
	return func(t Task) bool { return info.State.Subjects[q.subject(t)] > 0 }, nil
}

// Take waits a little for a task's message. It returns nats.ErrTimeout if there is none.
func (q *Queue) Take(ctx context.Context) (jetstream.Msg, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*Beat) // a restarted broker forgets who was waiting
	defer cancel()
	return q.consumer.Next(jetstream.FetchContext(ctx))
}
