package bugs

import (
	"context"
	"io"

	"github.com/ludoprobe/ludoprobe/games/nature/training"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/bugs/genomefile"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

type trainInput struct {
	trialInput
	From        op.File `json:"from" help:"start from the genome in this FILE, and not from random genes"`
	Generations int     `json:"generations" help:"breed for N generations"`
	Hint        bool    `json:"hint" help:"rule out genes that stay, hit a wall or eat nothing: built-in knowledge, not evolution"`
}

func trainOp() op.Op {
	return op.Define(op.About{
		Name:    "train",
		Summary: "Evolve a genome that gathers food",
		Help: `Separate populations breed, and the weaker ones are dropped in stages. The winner is then
scored on trials that were not used in training.

` + presetsHelp,
		Example: `ludoprobe bugs train --out genome.json --out training.png
ludoprobe bugs train --preset coins --out eater.json
ludoprobe bugs train --from genome.json --seed 2 --out better.json`,
		Parallel: true, Batched: true,
		Output: op.Output{
			Help:       "save a FILE: .json is the genome, .png or .svg a chart of the training; may be repeated",
			Formats:    append([]string{"json"}, render.DrawingFormats()...),
			Repeatable: true,
		},
	}, trainInput{trialInput: defaultTrialInput, Generations: training.DefaultGenerations}, runTrain)
}

func runTrain(ctx context.Context, env op.Env, in trainInput) (*trainResult, error) {
	plan := training.Plan{Generations: in.Generations, Hint: in.Hint}
	if in.From.Given() {
		var err error
		if plan.From, err = genomefile.Read(in.From); err != nil {
			return nil, err
		}
	}
	result, err := training.Train(ctx, plan, in.options(env, "Training trials"))
	if err != nil {
		return nil, err
	}
	if result.Genome == plan.From {
		env.Warn("no evolved genome beat " + in.From.Name + ", so the genome is unchanged")
	}
	winner, err := score(ctx, result.Genome, defaultTrials, in.options(env, "Scoring trials"))
	return &trainResult{
		scoreResult:    winner,
		Hint:           in.Hint,
		TrainingTrials: result.Trials,
		History:        historyOf(result),
	}, err
}

type trainResult struct {
	*scoreResult
	Hint           bool    `json:"hint"`
	TrainingTrials int     `json:"training_trials"`
	History        history `json:"history"`
}

func (t *trainResult) Text() string {
	text := t.History.table(t.Preset.Ceiling())
	text += "\nThe winner of " + render.Count(t.TrainingTrials, "trial") + " has " +
		describeLayout(t.genome.Layout()) + ".\n"
	if t.Hint {
		text += "Genes that stay, hit a wall or eat nothing were ruled out. That is built-in knowledge, not evolution.\n"
	}
	if len(t.Added) == 0 {
		const line = 81
		for at := 0; at < len(t.Genes); at += line {
			text += "  " + t.Genes[at:at+line] + "\n"
		}
	}
	return text + "\n" + t.scoreResult.Text()
}

func (t *trainResult) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	if format == "json" {
		return genomefile.Write(w, t.genome)
	}
	title := "Training on " + string(t.Preset)
	if t.Hint {
		title += " with a hint"
	}
	return t.History.chart(title+": the winner scores "+render.Number(t.Score, 1)).Save(w, format)
}
