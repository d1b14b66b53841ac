// Package bugs holds the operations on one bug's genome: training it, scoring it and growing it.
package bugs

import (
	"strings"

	"github.com/ludoprobe/ludoprobe/games/nature/training"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Topic lists the operations in the order in which a new user meets them.
func Topic() op.Topic {
	return op.Topic{
		Name:    "bugs",
		Summary: "Evolve a bug's genome, score it, and give it new senses",
		Example: "ludoprobe bugs train --out genome.json",
		Ops:     []op.Op{trainOp(), scoreOp(), growOp()},
		Kinds:   op.StaticKinds(training.Kinds()),
	}
}

const presetsHelp = `Both presets are played on a walled grid of 10 × 10, and food is worth 10 points:

  robby   food in half the cells, 200 actions; a wall costs 5, eating nothing 1
  coins   32 coins, 100 actions, no stay or random move; either mistake costs 10`

// trialInput holds the inputs that training and scoring share.
type trialInput struct {
	Preset string   `json:"preset" help:"play by the rules of this NAME: robby or coins"`
	Seed   lab.Seed `json:"seed" help:"seed the random choices with this NUMBER"`
}

var defaultTrialInput = trialInput{Preset: string(training.Robby), Seed: 1}

// options runs trials on the environment's executor, and reports their progress under the task's name.
func (in trialInput) options(env op.Env, task string) training.Options {
	return training.Options{
		Preset: training.Preset(strings.ToLower(in.Preset)), Seed: in.Seed, Executor: env.Executor,
		Progress: func(done, total int) { env.Progress(task, done, total) },
	}
}
