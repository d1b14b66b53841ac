// Package ops lists every operation that Ludoprobe offers.
//
// Each package beneath this one is named for a command word, such as "ludoprobe goblins", and defines its
// operations with op.Define. The laboratory package has solve, run, compare, sweep, tune and matchup.
// The command line and the HTTP API are both generated from [Topics], so a new operation needs no code in either.
// The cluster package (broker, worker, node and status) has no HTTP routes, and package app adds it to the command line.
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

// Kinds returns every kind of batch that an operation can send to a worker. A worker calls it once for each job.
// Resources that the kinds open, such as a script's process, stay open until ctx ends.
func Kinds(ctx context.Context, env op.Env) (kinds []lab.AnyKind) {
	for _, topic := range Topics() {
		if topic.Kinds != nil {
			kinds = append(kinds, topic.Kinds(ctx, env)...)
		}
	}
	return kinds
}
