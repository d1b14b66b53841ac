package queue

import (
	"context"

	"github.com/nats-io/nats.go"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
)

// Publish sends one of this package's messages, of any size. It reports no errors, because the protocol already
// allows for lost messages.
func Publish(conn *natsx.Conn, subject string, message any) {
	Request(conn, subject, "", message)
}

// Request is like [Publish], with a subject for replies. It does not wait for them.
func Request(conn *natsx.Conn, subject, reply string, message any) {
	_ = natsx.Publish(conn.Conn, natsx.ByOffset, subject, reply, Encode(message))
}

// Encode encodes one of this package's messages.
func Encode(message any) []byte {
	data, err := codec.Encode(message)
	if err != nil {
		panic(err) // every message type can be encoded
	}
	return data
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

// ServeSpecs answers [FetchSpec] for a job, until ctx ends. The function returns a batch's encoded [BatchSpec].
func ServeSpecs(ctx context.Context, conn *natsx.Conn, jobID string, encodedSpec func(batch int) []byte) error {
	subscription, err := conn.Subscribe(SpecRequests.Subject(jobID), func(request *nats.Msg) {
		var batch int
		if codec.Decode(request.Data, &batch) == nil {
			_ = conn.Reply(request, encodedSpec(batch)) // the worker asks again if the reply is lost
		}
	})
	if err == nil {
		context.AfterFunc(ctx, func() { _ = subscription.Unsubscribe() })
	}
	return err
}

// FetchSpec asks a task's job for the spec of the task's batch.
func FetchSpec(ctx context.Context, conn *natsx.Conn, t Task) (spec BatchSpec, err error) {
	data, err := conn.Fetch(ctx, SpecRequests.Subject(t.Job), Encode(t.Batch))
	if err == nil {
		err = codec.Decode(data, &spec)
	}
	return spec, err
}
