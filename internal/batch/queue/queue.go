// Package queue defines the protocol between jobs (package dispatch) and workers (package worker).
//
// A job is the batches of one command. It puts each [Task] on a [Queue], which is a JetStream work queue.
// Everything else is sent as core NATS messages: a worker asks the job for the task's [BatchSpec], and sends back
// a [TaskResult]. Any message may be lost, so the job keeps track of its tasks, and queues again any that leaves
// the queue without a result. docs/internals/batches.md describes the whole design.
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
	// HeartbeatInterval is how often a job publishes its status, and how often a worker tells JetStream that
	// its tasks are still in progress.
	HeartbeatInterval = time.Second
	// ackWait is how long JetStream waits for an unresponsive worker before it redelivers the task.
	ackWait = 4 * HeartbeatInterval

	streamName = "LUDOPROBE_TASKS"
	taskPrefix = "ludoprobe.tasks."
)

// A Queue holds the tasks of one version of Ludoprobe, so that a worker never gets a task from another version.
type Queue struct {
	conn     *natsx.Conn
	version  string // with underscores for dots, which would separate the tokens of a subject
	stream   jetstream.Stream
	consumer jetstream.Consumer
}

// Open returns a version's queue, and creates it if necessary.
func Open(ctx context.Context, conn *natsx.Conn, version string) (*Queue, error) {
	q := &Queue{conn: conn, version: strings.ReplaceAll(version, ".", "_")}
	err := conn.Retry(ctx, func(ctx context.Context) (err error) {
		q.stream, q.consumer, err = q.findOrCreate(ctx)
		return err
	})
	return q, err
}

// Recreate creates the queue again if it is missing. The queue is in memory, so a single broker loses it on restart.
func (q *Queue) Recreate(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*HeartbeatInterval)
	defer cancel()
	_, _, err := q.findOrCreate(ctx)
	return err
}

func (q *Queue) findOrCreate(ctx context.Context) (jetstream.Stream, jetstream.Consumer, error) {
	stream, err := q.conn.JS.Stream(ctx, streamName)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		err = q.conn.WithReplicas(func(replicas int) (err error) {
			stream, err = q.conn.JS.CreateStream(ctx, jetstream.StreamConfig{
				Name:      streamName,
				Subjects:  []string{taskPrefix + ">"},
				Retention: jetstream.WorkQueuePolicy,
				Storage:   jetstream.MemoryStorage,
				Replicas:  replicas,
				// These limits clear out the tasks of dead jobs when there is no worker to do so.
				MaxAge:   24 * time.Hour,
				MaxBytes: 64 << 20,
			})
			return err
		})
	}
	if err != nil {
		return nil, nil, err
	}
	consumerName := "workers_" + q.version
	consumer, err := stream.Consumer(ctx, consumerName)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		// MaxDeliver would leave a task in the stream without telling its job, so workers count deliveries instead.
		consumer, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
			Durable:       consumerName,
			FilterSubject: taskPrefix + q.version + ".>",
			AckWait:       ackWait,
			MaxAckPending: -1,
			MaxWaiting:    1 << 16,
		})
	}
	return stream, consumer, err
}

// subject returns a task's own subject. It includes the job's random ID, so two runs of a command never collide.
func (q *Queue) subject(t Task) string {
	return fmt.Sprintf("%s%s.%s.%d.%d", taskPrefix, q.version, t.Job, t.Batch, t.First)
}

// Put adds a task, without waiting for an acknowledgement.
func (q *Queue) Put(t Task) { Publish(q.conn, q.subject(t), t) }

// Snapshot returns a function that reports whether a task of the job was queued or running at the time of the call.
func (q *Queue) Snapshot(ctx context.Context, jobID string) (contains func(Task) bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, HeartbeatInterval)
	defer cancel()
	info, err := q.stream.Info(ctx, jetstream.WithSubjectFilter(taskPrefix+q.version+"."+jobID+".>"))
	if err != nil {
		return nil, err
	}
	return func(t Task) bool { return info.State.Subjects[q.subject(t)] > 0 }, nil
}

// Next returns the next task's message, or nats.ErrTimeout if none arrives within 2 s.
// The wait is short because a restarted broker forgets pending requests.
func (q *Queue) Next(ctx context.Context) (jetstream.Msg, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*HeartbeatInterval)
	defer cancel()
	return q.consumer.Next(jetstream.FetchContext(ctx))
}
