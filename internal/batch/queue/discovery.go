package queue

import (
	"context"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
)

// emptyRequest is CBOR's null.
var emptyRequest = []byte{0xf6}

// Workers lists the workers that reply, whatever their version.
func Workers(ctx context.Context, conn *natsx.Conn) ([]WorkerStatus, error) {
	return discover[WorkerStatus](ctx, conn, WorkerDiscovery)
}

// Jobs lists the jobs that reply, whatever their version.
func Jobs(ctx context.Context, conn *natsx.Conn) ([]JobStatus, error) {
	return discover[JobStatus](ctx, conn, JobDiscovery)
}

// HasWorkers reports whether any worker is running. It returns at the first reply.
func HasWorkers(ctx context.Context, conn *natsx.Conn) bool {
	ctx, cancel := context.WithTimeout(ctx, ackWait)
	defer cancel()
	_, err := conn.RequestWithContext(ctx, WorkerDiscovery, emptyRequest)
	return err == nil
}

func discover[T any](ctx context.Context, conn *natsx.Conn, subject string) ([]T, error) {
	replies, err := conn.Broadcast(ctx, subject, emptyRequest)
	statuses := []T{} // not nil, so that JSON shows an empty list
	for _, data := range replies {
		var status T
		if codec.Decode(data, &status) == nil {
			statuses = append(statuses, status)
		}
	}
	return statuses, err
}
