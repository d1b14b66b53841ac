package lab

import (
	"cmp"
	"context"
	"slices"
)

// A trialPlan is the same run of seeds at each of several points. Its trials go point by point.
type trialPlan struct {
	Recipe []byte
	Points []Values
	Seed   Seed
	Lo, Hi int
	Apart  bool // each point has seeds of its own
}

// play runs a plan, and shows each trial's metrics to see, in order.
func (s Study) play(ctx context.Context, plan trialPlan, progress func(trials int), see func(point, trial int, metrics []float64)) error {
	width, runs := len(s.Model.Schema().Metrics), plan.Hi-plan.Lo
	trials := len(plan.Points) * runs
	// Trials are summed up one by one, so the size of a range changes no result.
	batch, done := Batch{Hi: trials, Step: min(trials/128, 1000)}, 0
	plan.Recipe = s.Recipe
	return trialsOf(s.model).Run(ctx, s.Executor, plan, batch, func(rows []float64) error {
		for metrics := range slices.Chunk(rows, width) {
			see(done/runs, plan.Lo+done%runs, metrics)
			done++
		}
		progress(done)
		return nil
	})
}

func trialsOf(follow func(recipe []byte) (Model, error)) Kind[trialPlan, []float64] {
	open := func(plan trialPlan) (Runner[[]float64], error) {
		model, err := follow(plan.Recipe)
		if err != nil {
			return nil, err
		}
		player, runs := player{model: model, point: -1}, plan.Hi-plan.Lo
		return func(ctx context.Context, lo, hi int) (rows []float64, err error) {
			for lo < hi {
				point, seed := lo/runs, plan.Seed
				if plan.Apart {
					seed = seed.Trial(point)
				}
				var seeds []Seed
				for ; lo < min(hi, (point+1)*runs); lo++ {
					seeds = append(seeds, seed.Trial(plan.Lo+lo%runs))
				}
				if rows, err = player.play(ctx, rows, point, plan.Points[point], seeds); err != nil {
					return nil, namePoint(err, plan.Points, point)
				}
			}
			return rows, nil
		}, nil
	}
	return Kind[trialPlan, []float64]{Name: "lab.trials", Open: open}
}

// A player is one worker's hold on a model. It binds again only when it moves to another point.
type player struct {
	model Model
	point int
	trial Trial
}

func (p *player) play(ctx context.Context, rows []float64, point int, values Values, seeds []Seed) (_ []float64, err error) {
	if batcher, ok := p.model.(Batcher); ok {
		more, err := batcher.Play(ctx, values, seeds)
		return append(rows, more...), err
	}
	if point != p.point {
		if p.trial, err = p.model.Bind(values); err != nil {
			return nil, err
		}
		p.point = point
	}
	metrics := make([]float64, len(p.model.Schema().Metrics))
	for _, seed := range seeds {
		if err := cmp.Or(ctx.Err(), p.trial(ctx, seed, metrics)); err != nil {
			return nil, err
		}
		rows = append(rows, metrics...)
	}
	return rows, nil
}
