// Package boarding is the operations of boarding a ship in X3: Terran Conflict.
package boarding

import (
	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

const unchecked = "The rules are players' analyses, and were not checked against the running game."

// Topic lists the operations, with the whole raid first.
func Topic() op.Topic {
	return op.Topic{
		Name:    "boarding",
		Summary: "Work out the odds of boarding a ship in X3: Terran Conflict",
		Example: "ludoprobe boarding raid --class M2 --race xenon --marines 21x100",
		Ops:     []op.Op{raidOp(), planOp(), hullOp(), deckOp(), shipsOp(), rosterOp()},
		Kinds:   op.Always(boarding.Kinds()),
		Models:  []lab.Model{boarding.Model()},
	}
}

// sampling is the inputs of an operation that may have to sample.
type sampling struct {
	Seed uint64 `json:"seed" help:"start from seed N, if a mod's large squad has to be sampled"`
}

func (s sampling) options(env op.Env, task string) boarding.Options {
	return boarding.Options{Seed: lab.Seed(s.Seed), Executor: env.Executor, Progress: func(done, total int) { env.Progress(task, done, total) }}
}
