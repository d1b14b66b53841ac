package training

import (
	"context"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// FewestTrials is the minimum number of trials for a score, because one trial can be off by a hundred points.
const FewestTrials = 10_000

// Options are what scoring and training have in common.
type Options struct {
	Preset   Preset
	Seed     lab.Seed
	Executor lab.Executor          // nil for all of this machine's cores
	Progress func(done, total int) // in trials; may be nil
}

func (o Options) report(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

// Score returns a genome's mean points, with their 95% interval. Its trials are never those
// that [Train] uses, whatever the seeds.
func Score(ctx context.Context, bug *genome.Genome, trials int, options Options) (lab.Estimate, error) {
	spec := groundSpec{options.Preset, bug.Layout().History()}
	g, err := spec.open()
	if err != nil {
		return lab.Estimate{}, err
	}
	if trials < FewestTrials {
		return lab.Estimate{}, fault.Newf("%s is %d; a score needs at least %d",
			fault.Input("trials"), trials, FewestTrials)
	}
	if err := g.check(bug); err != nil {
		return lab.Estimate{}, err
	}
	return evalSpec{spec, g.strategyOf(bug), options.Seed.Stream("score")}.run(ctx, trials, options)
}

// Kinds lists the work that this package gives to an Executor, for a worker on another machine.
func Kinds() []lab.AnyKind { return []lab.AnyKind{evalKind.Any(), roundKind.Any()} }

// An evalSpec describes trials of one strategy. The field names are part of the format that is sent to workers.
type evalSpec struct {
	Venue groundSpec // the preset and the genome layout
	Genes strategy
	Seed  lab.Seed
}

var evalKind = lab.Kind[evalSpec, []int]{Name: "bugs.trials", Open: func(e evalSpec) (lab.Runner[[]int], error) {
	g, err := e.Venue.open()
	if err != nil {
		return nil, err
	}
	sim := newSimulator(g)
	return func(_ context.Context, lo, hi int) ([]int, error) { return sim.scores(e.Genes, e.Seed, lo, hi), nil }, nil
}}

func (e evalSpec) run(ctx context.Context, trials int, options Options) (lab.Estimate, error) {
	var sample lab.Sample
	done := 0
	err := evalKind.Run(ctx, options.Executor, e, lab.Batch{Hi: trials, Step: 256 * lanes}, func(scores []int) error {
		for _, points := range scores {
			sample.Add(float64(points))
		}
		done += len(scores)
		options.report(done, trials)
		return nil
	})
	return sample.Mean(lab.Confidence), err
}
