package queue

import (
	"context"

	"github.com/ludoprobe/ludoprobe/internal/batch/codec"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
)

// nothing is the question of a roll: CBOR's null.
var nothing = []byte{0xf6}

// Workers lists the workers of all versions that answer.
func Workers(ctx context.Context, l *natsx.Link) ([]Presence, error) {
	return roll[Presence](ctx, l, WorkerRoll)
}

// Staffed reports whether any worker answers, and does not wait for the rest.
func Staffed(ctx context.Context, l *natsx.Link) bool {
	ctx, cancel := context.WithTimeout(ctx, ackWait)
	defer cancel()
	_, err := l.RequestWithContext(ctx, WorkerRoll, nothing)
	return err == nil
}

// Jobs lists the jobs of all versions that answer.
func Jobs(ctx context.Context, l *natsx.Link) ([]Notice, error) { return roll[Notice](ctx, l, JobRoll) }

func roll[T any](ctx context.Context, l *natsx.Link, subject string) ([]T, error) {
	answers, err := l.Roll(ctx, subject, nothing)
	present := []T{}
	for _, data := range answers {
		var one T
		if codec.Decode(data, &one) == nil {
			present = append(present, one)
		}
	}
	return present, err
}
