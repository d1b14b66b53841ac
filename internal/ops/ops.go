// Package ops is the one list of what Ludoprobe can do. Front ends are built from it,
// so a game that is listed here needs no code in them.
package ops

import (
	"context"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/boarding"
	"github.com/ludoprobe/ludoprobe/internal/ops/bugs"
	"github.com/ludoprobe/ludoprobe/internal/ops/catan"
	"github.com/ludoprobe/ludoprobe/internal/ops/dice"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins"
	"github.com/ludoprobe/ludoprobe/internal/ops/laboratory"
	"github.com/ludoprobe/ludoprobe/internal/ops/life"
	"github.com/ludoprobe/ludoprobe/internal/ops/nature"
	"github.com/ludoprobe/ludoprobe/internal/ops/retreat"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Topics returns every operation, by topic, in the order in which to show them.
func Topics() []op.Topic {
	topics := []op.Topic{
		goblins.Topic(),
		catan.Topic(),
		dice.Topic(),
		boarding.Topic(),
		retreat.Topic(),
		bugs.Topic(),
		nature.Topic(),
		life.Topic(),
	}
	var models []lab.Model
	for _, topic := range topics {
		models = append(models, topic.Models...)
	}
	return append(topics, laboratory.Topic(models))
}

// Kinds returns all the work that operations give to an Executor, for a worker to do one job with.
// What they open stays open until ctx ends.
func Kinds(ctx context.Context, env op.Env) (kinds []lab.AnyKind) {
	for _, topic := range Topics() {
		if topic.Kinds != nil {
			kinds = append(kinds, topic.Kinds(ctx, env)...)
		}
	}
	return kinds
}
