// Package catan is the operations of Catan: what a table of players can ask for.
package catan

import (
	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Topic lists the operations, the most used first.
func Topic() op.Topic {
	return op.Topic{
		Name:    "catan",
		Summary: "Make fair Catan boards, and explain any board",
		Example: "ludoprobe catan generate --out board.png",
		Ops:     []op.Op{generateOp(), scoreOp(), surveyOp(), piecesOp()},
		Kinds:   op.Always(catan.Kinds()),
		Models:  []lab.Model{catan.Model()},
	}
}

// options works as the environment says, and shows progress as the named task.
func options(env op.Env, task string) catan.Options {
	return catan.Options{Executor: env.Executor, Progress: func(done, total int) { env.Progress(task, done, total) }}
}
