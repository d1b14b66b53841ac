package catan

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/lab"
)

func TestSurveyFindsTheKnownMeanAndDeviation(t *testing.T) {
	const boards = 500_001
	findings := must(baseJudge().Survey(t.Context(), Survey{Seed: 1, Boards: boards}, Options{}))
	if math.Abs(findings.Mean.Value-0.0419) > 1e-4 || math.Abs(findings.SD.Value-0.0137) > 1e-4 {
		t.Errorf("the mean is %v and the standard deviation is %v", findings.Mean, findings.SD)
	}
	histogram := findings.Histogram
	if sum(histogram) != boards {
		t.Errorf("the histogram counts %d boards, want %d", sum(histogram), boards)
	}
	bin := func(b *Board) int { return int(must(b.Score(Scoring{}))[Variance] / findings.BinWidth) }
	firstBin := slices.IndexFunc(histogram, func(n int) bool { return n > 0 })
	if bin(findings.Best) != firstBin || bin(findings.Worst) != len(histogram)-1 {
		t.Errorf("the best and worst boards are in bins %d and %d of %v",
			bin(findings.Best), bin(findings.Worst), histogram)
	}
}

// When all corners are nearly equal, rounding can make a variance negative. It must still fall in a bin.
func TestHistogramCountsVariancesNearZero(t *testing.T) {
	islands := must(NewMap(Layout{
		Rows:    []string{"#   #   #   #   #"},
		Tiles:   map[string]int{"wood": 3, "ore": 2},
		Numbers: []int{6, 6, 6, 6, 6},
	}))
	scoring := Scoring{Weights: map[string]float64{"wood": 0.3, "ore": 0.300000000001}}
	j := must(NewJudge(t.Context(), islands, scoring, Options{}))
	findings := must(j.Survey(t.Context(), Survey{Seed: 1, Boards: 100}, Options{}))
	if sum(findings.Histogram) != 100 {
		t.Errorf("the histogram is %v", findings.Histogram)
	}
}

func TestIntervalsHave95PercentCoverage(t *testing.T) {
	const surveys = 400
	j := isleJudge()
	truth := must(j.Survey(t.Context(), Survey{Seed: surveys, Boards: 1_000_000}, Options{}))
	covers := func(e lab.Estimate, x float64) int32 { return boolToInt(e.Low <= x && x <= e.High) }
	var means, deviations int32
	for seed := range lab.Seed(surveys) {
		findings := must(j.Survey(t.Context(), Survey{Seed: seed, Boards: 1000}, Options{}))
		means += covers(findings.Mean, truth.Mean.Value)
		deviations += covers(findings.SD, truth.SD.Value)
	}
	if min(means, deviations) < 365 || max(means, deviations) > 394 {
		t.Errorf("of %d intervals, %d cover the mean and %d the standard deviation", surveys, means, deviations)
	}
}

func TestMeasureFuncMatchesScore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		s := must(newScorer(board.gameMap, drawScoring(t, board.gameMap)))
		for measure, want := range s.score(board.tiles, s.harbours) {
			if got := s.measureFunc(Measure(measure))(board.tiles); !near(got, want) {
				t.Fatalf("%s is %v, want %v", measureNames[measure], got, want)
			}
		}
	})
}
