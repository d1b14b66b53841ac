package catan

import (
	"math"
	"testing"
)

func TestStandingOfTheTenthPercentile(t *testing.T) {
	j := baseJudge()
	got := j.standing(Variance, j.baseline[Variance][Yardstick/10-1])
	width := got.Interval[1] - got.Interval[0]
	wantWidth := 2 * 1.96 * math.Sqrt(0.9*0.1/Yardstick)
	if !near(got.FairerThan, 0.9) || math.Abs(width-wantWidth) > 1e-4 || got.Deviations > -1 {
		t.Errorf("got %+v", got)
	}
}

// A search takes its targets from the baseline, which could bias the standing of the board that it finds.
func TestGeneratedBoardHasTheSameStandingInAnIndependentSample(t *testing.T) {
	const shuffles = 100_000
	j := baseJudge()
	board, _ := generate(t, j, Search{Seed: 1, Rules: HouseRules()})
	explanation := must(j.Explain(board))
	s := must(j.spec.newScorer())
	boards := newShuffler(s.pieces)
	boards.reset(999)
	var lessFair Scores
	for range shuffles {
		for m, score := range s.score(boards.next(), s.harbours) {
			if score > explanation.Scores[m] {
				lessFair[m]++
			}
		}
	}
	for m, standing := range explanation.Standings {
		if independent := lessFair[m] / shuffles; math.Abs(independent-standing.FairerThan) > 0.0005 {
			t.Errorf("on %s it is fairer than %v of the baseline, but %v of an independent sample",
				measureNames[m], standing.FairerThan, independent)
		}
	}
}
