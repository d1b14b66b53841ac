package lab

import (
	"context"
	"math"
	"testing"
)

func TestTuneMeetsTwoTargetsExactly(t *testing.T) {
	for seed := range Seed(5) {
		s := studyOf(t, solvedCoin{})
		s.Seed = seed
		best := must(s.Tune(t.Context(), must(s.Model.Schema().Vary("odds", "prize=1..500")), []Goal{{0, 0.125}, {1, 40}}, 10_000))
		if best.Runs != 0 || best.Values.Int("prize") != 320 || math.Abs(best.Values.Float("odds")-0.125) > 1e-6 {
			t.Errorf("seed %d found %+v", seed, best)
		}
	}
}

func TestTuneSamplesWhatItCannotSolve(t *testing.T) {
	s := studyOf(t, solvedCoin{})
	best := must(s.Tune(t.Context(), must(s.Model.Schema().Vary("odds", "prize")), []Goal{{1, math.Inf(1)}}, 100_000))
	if best.Runs != 10_000 || best.Values.Float("odds")*best.Values.Float("prize") < 490 {
		t.Errorf("found %+v", best)
	}
}

func TestTunedWinnerIsScoredWithoutItsLuck(t *testing.T) {
	s := studyOf(t, coin{})
	variations := must(s.Model.Schema().Vary("tilt=0..0.02:0.001"))
	// Every candidate is about as good, so the winner is just the luckiest.
	expectCoverage(t, "the winner", 300, 0.97, 0, func(seed Seed) Estimate {
		s.Seed = seed
		best := must(s.Tune(t.Context(), variations, []Goal{{0, math.Inf(1)}}, 3000))
		e, truth := best.Metrics[0], chanceOf(best.Values)
		return Estimate{e.Value - truth, e.Low - truth, e.High - truth}
	})
}

func TestSearchNeedsRoom(t *testing.T) {
	s := studyOf(t, solvedCoin{})
	if _, err := s.Tune(t.Context(), nil, []Goal{{0, 0.5}}, 1000); err == nil {
		t.Error("nothing was varied, and yet it was tuned")
	}
	if _, err := (Search[int]{Dimensions: 1, Budget: MinBudget - 1}).Run(t.Context()); err == nil {
		t.Error("too small a budget was allowed")
	}
}

func TestSearchKeepsToItsBudget(t *testing.T) {
	for _, budget := range []int{MinBudget, 49, 50, 163, 1000, 54_321} {
		spent := 0
		best := must(Search[[2]float64]{
			Candidate: func(place []float64) [2]float64 { return [2]float64(place) }, Dimensions: 2, Budget: budget,
			Loss: func(means []float64) float64 { return means[0] },
			Measure: func(_ context.Context, candidates [][2]float64, _ Seed, lo, hi int) (sums [][]float64, _ error) {
				for _, c := range candidates {
					spent, sums = spent+hi-lo, append(sums, []float64{float64(hi-lo) * math.Hypot(c[0]-0.3, c[1]-0.8)})
				}
				return sums, nil
			},
		}.Run(t.Context()))
		if spent > budget || spent < budget*2/3 || budget >= 1000 && math.Hypot(best[0]-0.3, best[1]-0.8) > 0.02 {
			t.Errorf("a budget of %d spent %d, and found %v", budget, spent, best)
		}
	}
}
