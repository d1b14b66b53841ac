package queue

import (
	"context"

	"github.com/ludoprobe/ludoprobe/internal/cluster/link"
	"github.com/ludoprobe/ludoprobe/internal/wire"
)

// Workers lists the workers of all versions that answer.
func Workers(ctx context.Context, l *link.Link) ([]Presence, error) {
	return roll[Presence](ctx, l, WorkerRoll)
}

// Jobs lists the jobs of all versions that answer.
func Jobs(ctx context.Context, l *link.Link) ([]Notice, error) { return roll[Notice](ctx, l, JobRoll) }

func roll[T any](ctx context.Context, l *link.Link, subject string) ([]T, error) {
	nothing, err := wire.Encode(nil)
	if err != nil {
		return nil, err
	}
	answers, err := l.Roll(ctx, subject, nothing)
	present := []T{}
	for _, data := range answers {
		var one T
		if wire.Decode(data, &one) == nil {
			present = append(present, one)
		}
	}
	return present, err
}
