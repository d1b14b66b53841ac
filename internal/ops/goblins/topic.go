// Package goblins defines the "ludoprobe goblins" operations, for the organiser of a Goblin Wars contest and
// for its entrants. Each one checks its input, calls games/goblins, and returns a result with a JSON and a text form.
//
// The subpackages handle files: entrylist reads entries, replay reads and draws game files, report formats
// the standings, and records writes and verifies a contest's output folder.
package goblins

import (
	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Topic lists the operations in the order in which an organiser needs them.
func Topic() op.Topic {
	return op.Topic{
		Name:    "goblins",
		Summary: "Run a Goblin Wars strategy contest",
		Example: "ludoprobe goblins tournament --out results",
		Ops: []op.Op{
			templateOp(), checkOp(), textOp(), tournamentOp(), verifyOp(), watchOp(), playOp(), adviseOp(), metaOp(),
		},
		Kinds:  op.StaticKinds(goblins.Kinds()),
		Models: []lab.Model{exampleModel{}},
	}
}

// playOptions uses the environment's kernel and executor, and reports progress under the task's name.
func playOptions(env op.Env, task string) goblins.Options {
	return goblins.Options{
		Kernel: env.Kernel, Executor: env.Executor,
		Progress: func(done, total int) { env.Progress(task, done, total) },
	}
}

// The limits for a server's guests. They bound memory: a cell takes about 100 bytes, and a contest keeps every result.
const (
	maxGuestCells = 250_000 // twice a contest's largest map
	maxGuestGames = 20_000  // in each world
)

// checkGuestLimit fails if a guest asks for a size above the limit. what is a [fault.Input] or a description.
func checkGuestLimit(env op.Env, what any, size, limit int) error {
	if env.ByGuest && size > limit {
		return fault.Newf("%s is %s; for a guest the maximum is %s, so choose a smaller number or ask the host",
			what, render.Number(size, 0), render.Number(limit, 0))
	}
	return nil
}

// checkPositive fails if an input is given and is below 1.
func checkPositive(input fault.Input, value *int) error {
	if value != nil && *value < 1 {
		return fault.Newf("%s is %d; it must be at least 1", input, *value)
	}
	return nil
}
