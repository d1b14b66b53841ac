package queue

import (
	"context"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
)

// partTimeout is how long [FetchSpec] waits for each part of the reply.
const partTimeout = 5 * time.Second

// Publish sends one of this package's messages, of any size. It reports no errors, because the protocol already
// allows for lost messages.
func Publish(conn *natsx.Conn, subject string, message any) {
	Request(conn, subject, "", message)
}

// Request is like [Publish], with a subject for replies. It does not wait for them.
func Request(conn *natsx.Conn, subject, reply string, message any) {
	data, err := codec.Encode(message)
	if err != nil {
		panic(err) // every message type can be encoded
	}
	_ = natsx.Publish(conn.Conn, natsx.ByOffset, subject, reply, data)
}

// Listen calls handle with each message on a subject, one at a time, until ctx ends.
// It ignores messages that cannot be decoded as a T.
func Listen[T any](ctx context.Context, conn *natsx.Conn, subject string, handle func(message T, reply string)) error {
	assembler := natsx.NewAssembler(natsx.ByOffset)
	subscription, err := conn.Subscribe(subject, func(msg *nats.Msg) {
		var message T
		if data, complete := assembler.Add(msg); complete && codec.Decode(data, &message) == nil {
			handle(message, msg.Reply)
		}
	})
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = subscription.Unsubscribe() })
	// The backlog needs no limit of its own, because a job limits how many tasks it has in flight.
	return subscription.SetPendingLimits(-1, -1)
}

// FetchSpec asks a task's job for the spec of the task's batch.
func FetchSpec(ctx context.Context, conn *natsx.Conn, t Task) (spec BatchSpec, err error) {
	inbox, err := conn.SubscribeSync(conn.NewInbox())
	if err != nil {
		return spec, err
	}
	defer func() { _ = inbox.Unsubscribe() }()
	Request(conn, SpecRequests.Subject(t.Job), inbox.Subject, t.Batch)

	assembler := natsx.NewAssembler(natsx.ByOffset)
	for {
		partCtx, cancel := context.WithTimeout(ctx, partTimeout)
		msg, err := inbox.NextMsgWithContext(partCtx)
		cancel()
		if err != nil {
			return spec, err
		}
		if data, complete := assembler.Add(msg); complete {
			err = codec.Decode(data, &spec)
			return spec, err
		}
	}
}
