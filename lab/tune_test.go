package lab

import (
	"math"
	"testing"
)

func TestTuneMeetsTwoTargetsExactly(t *testing.T) {
	for seed := range Seed(5) {
		s := newStudy(t, solvableCoin{})
		s.Seed = seed
		variations := must(s.Model.Schema().Vary("odds", "prize=1..500"))
		goals := []Goal{{Metric: 0, Target: 0.125}, {Metric: 1, Target: 40}}
		best := must(s.Tune(t.Context(), variations, goals, 10_000))
		if best.Runs != 0 || best.Values.Int("prize") != 320 || math.Abs(best.Values.Float("odds")-0.125) > 1e-6 {
			t.Errorf("seed %d found %+v", seed, best)
		}
	}
}

func TestTuneSamplesWhatItCannotSolve(t *testing.T) {
	s := newStudy(t, solvableCoin{})
	variations := must(s.Model.Schema().Vary("odds", "prize"))
	best := must(s.Tune(t.Context(), variations, []Goal{{Metric: 1, Target: math.Inf(1)}}, 100_000))
	if best.Runs != 10_000 || best.Values.Float("odds")*best.Values.Float("prize") < 490 {
		t.Errorf("found %+v", best)
	}
}

func TestTunedWinnerHasNoSelectionBias(t *testing.T) {
	s := newStudy(t, coin{})
	variations := must(s.Model.Schema().Vary("tilt=0..0.02:0.001"))
	// All candidates are about equally good, so the winner is just the luckiest.
	checkCoverage(t, "the winner", 300, 0.97, 0, func(seed Seed) Estimate {
		s.Seed = seed
		best := must(s.Tune(t.Context(), variations, []Goal{{Metric: 0, Target: math.Inf(1)}}, 3000))
		e, truth := best.Metrics[0], winChance(best.Values)
		return Estimate{e.Value - truth, e.Low - truth, e.High - truth}
	})
}
