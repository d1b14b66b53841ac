// Package catalog is the one list of what Ludoprobe can do. Front ends are built from it,
// so a game that is listed here needs no code in them.
package catalog

import (
	"context"

	"github.com/ludoprobe/ludoprobe/internal/catalog/bugs"
	"github.com/ludoprobe/ludoprobe/internal/catalog/catanboards"
	"github.com/ludoprobe/ludoprobe/internal/catalog/diceodds"
	"github.com/ludoprobe/ludoprobe/internal/catalog/ecosystem"
	"github.com/ludoprobe/ludoprobe/internal/catalog/goblinwars"
	"github.com/ludoprobe/ludoprobe/internal/catalog/heroes"
	"github.com/ludoprobe/ludoprobe/internal/catalog/laboratory"
	"github.com/ludoprobe/ludoprobe/internal/catalog/liferun"
	"github.com/ludoprobe/ludoprobe/internal/catalog/x3"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Topics returns every operation, by topic, in the order in which to show them.
func Topics() []op.Topic {
	topics := []op.Topic{
		goblinwars.Topic(),
		catanboards.Topic(),
		diceodds.Topic(),
		x3.Topic(),
		heroes.Topic(),
		bugs.Topic(),
		ecosystem.Topic(),
		liferun.Topic(),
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
