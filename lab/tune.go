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

// solvedBudget is the most candidates that are tried where each can be solved.
const solvedBudget = 1000

// A Goal is what tuning wants of a metric's mean. Make the Target +Inf to maximise it, or -Inf to minimise it.
type Goal struct {
	Metric int // its index in the schema
	Target float64
}

// loss counts a miss in parts of its target, so that metrics of unlike size can be weighed together.
func (g Goal) loss(mean float64) float64 {
	if math.IsInf(g.Target, 0) {
		return math.Copysign(1, -g.Target) * mean
	}
	miss := (mean - g.Target) / cmp.Or(g.Target, 1)
	return miss * miss
}

// Tune searches the variations for the values that best meet the goals. It solves each candidate
// if it can. Otherwise it spends a budget of trials, a tenth of them on scoring the winner afresh.
func (s Study) Tune(ctx context.Context, variations []Variation, goals []Goal, budget int) (Point, error) {
	const freshShare = 10
	if least := 4 * MinBudget; budget < least {
		return Point{}, fault.Newf("budget is %d; it must be at least %d trials", budget, least)
	}
	search := Search[Values]{
		Candidate:  func(place []float64) Values { return s.Values.place(variations, place) },
		Dimensions: len(variations), Seed: s.Seed,
		Loss: func(means []float64) (loss float64) {
			for _, goal := range goals {
				loss += float64(goal.loss(means[goal.Metric]))
			}
			return loss
		},
	}

	search.Exact, search.Budget, search.Measure = true, min(budget, solvedBudget), s.solvedMeans(min(budget, solvedBudget))
	best, err := search.Run(ctx)
	var points []Point
	if err == nil {
		points, err = s.solveAt(ctx, []Values{best}, func(int) {})
	} else if errors.Is(err, ErrTooLarge) {
		fresh := budget / freshShare
		search.Exact, search.Budget, search.Measure = false, budget-fresh, s.sampledSums(budget)
		if best, err = search.Run(ctx); err == nil {
			points, err = s.sampleAt(ctx, []Values{best}, s.Seed.Stream("fresh"), fresh, func(trials int) { s.report(budget-fresh+trials, budget) })
		}
	}
	if err != nil {
		return Point{}, err
	}
	return points[0], nil
}

type measure = func(ctx context.Context, candidates []Values, seed Seed, lo, hi int) ([][]float64, error)

func (s Study) solvedMeans(budget int) measure {
	spent := 0
	return func(ctx context.Context, candidates []Values, _ Seed, _, _ int) ([][]float64, error) {
		points, err := s.solveAt(ctx, candidates, func(int) { spent++; s.report(spent, budget) })
		means := make([][]float64, len(points))
		for i, point := range points {
			for _, metric := range point.Metrics {
				means[i] = append(means[i], metric.Value)
			}
		}
		return means, err
	}
}

func (s Study) sampledSums(budget int) measure {
	spent := 0
	return func(ctx context.Context, candidates []Values, seed Seed, lo, hi int) ([][]float64, error) {
		sums := make([][]float64, len(candidates))
		err := s.play(ctx, trialPlan{Points: candidates, Seed: seed, Lo: lo, Hi: hi}, func(int) { s.report(spent, budget) }, func(point, trial int, metrics []float64) {
			if spent++; trial == lo {
				sums[point] = slices.Clone(metrics)
			} else {
				floats.Add(sums[point], metrics)
			}
		})
		return sums, err
	}
}
