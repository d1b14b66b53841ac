package lab

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const (
	minTuneBudget = 4 * MinBudget
	// maxSolvedCandidates limits the search when candidates are solved instead of sampled.
	maxSolvedCandidates = 1000
	// rescoreDivisor reserves a tenth of the budget for scoring the winner on fresh seeds.
	rescoreDivisor = 10
)

// A Goal is the value that [Study.Tune] should bring a metric's mean to.
// Set Target to +Inf to maximise the mean, or to -Inf to minimise it.
type Goal struct {
	Metric int // the metric's index in the schema
	Target float64
}

// loss is the squared relative error, so that goals for metrics of different sizes can be added up.
func (g Goal) loss(mean float64) float64 {
	if math.IsInf(g.Target, 0) {
		return math.Copysign(1, -g.Target) * mean
	}
	relativeError := (mean - g.Target) / cmp.Or(g.Target, 1)
	return relativeError * relativeError
}

// Tune searches the variations for the values that best meet the goals. It solves each candidate if it
// can. Otherwise it plays at most budget trials, and uses a tenth of them to score the winner on fresh seeds.
func (s Study) Tune(ctx context.Context, variations []Variation, goals []Goal, budget int) (Point, error) {
	if budget < minTuneBudget {
		return Point{}, fault.Newf("%s is %d; it must be at least %d trials",
			fault.Input("budget"), budget, minTuneBudget)
	}
	search := Search[Values]{
		Candidate:  func(position []float64) Values { return s.Values.atPosition(variations, position) },
		Dimensions: len(variations),
		Seed:       s.Seed,
		Loss: func(means []float64) (loss float64) {
			for _, goal := range goals {
				loss += float64(goal.loss(means[goal.Metric]))
			}
			return loss
		},
	}
	points, err := s.tuneBySolving(ctx, search, min(budget, maxSolvedCandidates))
	if errors.Is(err, ErrTooLarge) {
		points, err = s.tuneBySampling(ctx, search, budget)
	}
	if err != nil {
		return Point{}, err
	}
	return points[0], nil
}

// tuneBySolving runs the search with exact means. It returns one point, the winner.
func (s Study) tuneBySolving(ctx context.Context, search Search[Values], budget int) ([]Point, error) {
	solved := 0
	progress := func(int) {
		solved++
		s.report(solved, budget)
	}
	search.Exact = true
	search.Budget = budget
	search.Measure = func(ctx context.Context, candidates []Values, _ Seed, _, _ int) ([][]float64, error) {
		points, err := s.solvePoints(ctx, candidates, progress)
		means := make([][]float64, len(points))
		for i, point := range points {
			for _, metric := range point.Metrics {
				means[i] = append(means[i], metric.Value)
			}
		}
		return means, err
	}
	best, err := search.Run(ctx)
	if err != nil {
		return nil, err
	}
	return s.solvePoints(ctx, []Values{best}, func(int) {})
}

// tuneBySampling runs the search with sampled means. It returns one point, the winner, scored on fresh seeds.
func (s Study) tuneBySampling(ctx context.Context, search Search[Values], budget int) ([]Point, error) {
	freshRuns := budget / rescoreDivisor
	played := 0
	progress := func(int) { s.report(played, budget) }
	search.Budget = budget - freshRuns
	search.Measure = func(ctx context.Context, candidates []Values, seed Seed, lo, hi int) ([][]float64, error) {
		sums := make([][]float64, len(candidates))
		plan := trialPlan{Points: candidates, Seed: seed, Lo: lo, Hi: hi}
		err := s.play(ctx, plan, progress, func(point, trial int, metrics []float64) {
			played++
			if trial == lo {
				sums[point] = slices.Clone(metrics)
			} else {
				floats.Add(sums[point], metrics)
			}
		})
		return sums, err
	}
	best, err := search.Run(ctx)
	if err != nil {
		return nil, err
	}
	return s.samplePoints(ctx, []Values{best}, s.Seed.Stream("fresh"), freshRuns, func(trials int) {
		s.report(search.Budget+trials, budget)
	})
}
