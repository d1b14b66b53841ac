package bugs

import (
	"context"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/games/nature/training"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/bugs/genomefile"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

const defaultTrials = 200_000

type scoreInput struct {
	Genome op.File `json:"genome" arg:"GENOME"`
	trialInput
	Trials int `json:"trials" help:"play N trials, at least 10000"`
}

func scoreOp() op.Op {
	return op.Define(op.About{
		Name:    "score",
		Summary: "Measure a genome's mean score on fresh trials",
		Help: `GENOME is a file from "bugs train" or "bugs grow", or a text of 243 digits:
0 north, 1 south, 2 east, 3 west, 4 stay, 5 eat, 6 a random move.

` + presetsHelp,
		Example: `ludoprobe bugs score genome.json
ludoprobe bugs score eater.json --preset coins --trials 1000000`,
		Parallel: true, Batched: true,
	}, scoreInput{trialInput: defaultTrialInput, Trials: defaultTrials}, runScore)
}

func runScore(ctx context.Context, env op.Env, in scoreInput) (*scoreResult, error) {
	bug, err := genomefile.Read(in.Genome)
	if err != nil {
		return nil, err
	}
	return score(ctx, bug, in.Trials, in.options(env, "Scoring trials"))
}

type scoreResult struct {
	Score    float64         `json:"score"`
	Interval [2]float64      `json:"interval"`
	Trials   int             `json:"trials"`
	Preset   training.Preset `json:"preset"`
	Seed     lab.Seed        `json:"seed"`
	genomeFields
}

func score(ctx context.Context, bug *genome.Genome, trials int, options training.Options) (*scoreResult, error) {
	mean, err := training.Score(ctx, bug, trials, options)
	return &scoreResult{
		Score:        mean.Value,
		Interval:     [2]float64{mean.Low, mean.High},
		Trials:       trials,
		Preset:       options.Preset,
		Seed:         options.Seed,
		genomeFields: newGenomeFields(bug),
	}, err
}

func (s *scoreResult) Text() string {
	return fmt.Sprintf("Score: %.1f of a possible %d (95%% interval %.1f to %.1f)\nOver %s of %s, seed %d\n",
		s.Score, s.Preset.Ceiling(), s.Interval[0], s.Interval[1], render.Count(s.Trials, "fresh trial"), s.Preset, s.Seed)
}
