// Package goblins is the operations of Goblin Wars: what an organiser or an entrant can ask for.
package goblins

import (
	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Topic lists the operations in the order in which an organiser needs them.
func Topic() op.Topic {
	return op.Topic{
		Name:    "goblins",
		Summary: "Run a Goblin Wars strategy contest",
		Example: "ludoprobe goblins tournament --out results",
		Ops:     []op.Op{templateOp(), checkOp(), textOp(), tournamentOp(), verifyOp(), watchOp(), playOp(), adviseOp(), metaOp()},
		Kinds:   op.StaticKinds(goblins.Kinds()),
		Models:  []lab.Model{exampleModel{}},
	}
}

// options plays games as the environment says, and shows their progress as the named task.
func options(env op.Env, task string) goblins.Options {
	return goblins.Options{
		Kernel: env.Kernel, Executor: env.Executor,
		Progress: func(done, total int) { env.Progress(task, done, total) },
	}
}
