package boarding

import (
	"fmt"
	"math"

	"github.com/ludoprobe/ludoprobe/games/boarding"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

// samplingInput is shared by the operations that sample a raid if it is too large to solve exactly.
type samplingInput struct {
	Seed uint64 `json:"seed" help:"use seed N if the squad is too large to solve exactly (only with a mod)"`
}

var defaultSampling = samplingInput{Seed: 1}

// options uses the environment's executor, and reports progress under the given task name.
func (in samplingInput) options(env op.Env, task string) boarding.Options {
	return boarding.Options{
		Seed:     lab.Seed(in.Seed),
		Executor: env.Executor,
		Progress: func(done, total int) { env.Progress(task, done, total) },
	}
}

// A sample says how a result was sampled.
type sample struct {
	Runs int    `json:"runs"`
	Seed uint64 `json:"seed"`
}

// note tells the reader that a result was sampled, and how precise it is.
func (s sample) note() string {
	widestMargin := boarding.Outlook{Runs: s.Runs}.Interval(0.5)[1] - 0.5
	return fmt.Sprintf("This squad has too many states to solve exactly, so %s were sampled, with seed %d."+
		" The ranges in brackets are 95%% intervals. Every other chance is accurate to %.1f percentage points.",
		render.Count(s.Runs, "raid"), s.Seed, 100*widestMargin)
}

// formatChance formats a probability from an outlook, with its interval if the outlook was sampled.
func formatChance(outlook boarding.Outlook, chance float64) string {
	if outlook.Runs == 0 {
		return render.Percent(chance, 1)
	}
	low, high := roundOutwards(outlook.Interval(chance), 100)
	return fmt.Sprintf("%.2f%% (%.2f%% to %.2f%%)", 100*chance, low, high)
}

// roundOutwards scales an interval and rounds it outwards to two decimals, so that a narrow one does not look exact.
func roundOutwards(interval [2]float64, scale float64) (low, high float64) {
	return math.Floor(interval[0]*scale*100) / 100, math.Ceil(interval[1]*scale*100) / 100
}
