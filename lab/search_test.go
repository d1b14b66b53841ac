package lab

import (
	"context"
	"math"
	"testing"
)

func TestSearchNeedsADimensionAndABudget(t *testing.T) {
	s := newStudy(t, solvableCoin{})
	if _, err := s.Tune(t.Context(), nil, []Goal{{0, 0.5}}, 1000); err == nil {
		t.Error("nothing was varied, and yet it was tuned")
	}
	if _, err := (Search[int]{Dimensions: 1, Budget: MinBudget - 1}).Run(t.Context()); err == nil {
		t.Error("too small a budget was allowed")
	}
}

func TestSearchStaysWithinItsBudget(t *testing.T) {
	for _, budget := range []int{MinBudget, 49, 50, 163, 1000, 54_321} {
		spent := 0
		best := must(Search[[2]float64]{
			Candidate:  func(position []float64) [2]float64 { return [2]float64(position) },
			Dimensions: 2,
			Budget:     budget,
			Loss:       func(means []float64) float64 { return means[0] },
			Measure: func(_ context.Context, candidates [][2]float64, _ Seed, lo, hi int) (sums [][]float64, _ error) {
				for _, c := range candidates {
					spent += hi - lo
					sums = append(sums, []float64{float64(hi-lo) * math.Hypot(c[0]-0.3, c[1]-0.8)})
				}
				return sums, nil
			},
		}.Run(t.Context()))
		if spent > budget || spent < budget*2/3 || budget >= 1000 && math.Hypot(best[0]-0.3, best[1]-0.8) > 0.02 {
			t.Errorf("a budget of %d spent %d, and found %v", budget, spent, best)
		}
	}
}
