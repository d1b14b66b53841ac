package catan

import (
	"math"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

func TestShuffledBoardsHaveTheKnownMeanAndDeviation(t *testing.T) {
	const boards = 500_001
	found := must(judges()[0].Survey(t.Context(), Survey{Seed: 1, Boards: boards}, Options{}))
	if math.Abs(found.Mean.Value-0.0419) > 1e-4 || math.Abs(found.SD.Value-0.0137) > 1e-4 || sum(found.Histogram) != boards {
		t.Errorf("mean %v and deviation %v of %d boards", found.Mean, found.SD, sum(found.Histogram))
	}
	bin := func(b *Board) int { return int(must(b.Score(Scoring{}))[Variance] / found.BinWidth) }
	if first := slices.IndexFunc(found.Histogram, func(n int) bool { return n > 0 }); bin(found.Best) != first || bin(found.Worst) != len(found.Histogram)-1 {
		t.Errorf("the best and worst boards are in bins %d and %d of %v", bin(found.Best), bin(found.Worst), found.Histogram)
	}
}

func TestBoardsThatDifferOnlyByRoundingAreAllCounted(t *testing.T) {
	islets := must(NewMap(Layout{Rows: []string{"#   #   #   #   #"}, Tiles: map[string]int{"wood": 3, "ore": 2}, Numbers: []int{6, 6, 6, 6, 6}}))
	j := must(NewJudge(t.Context(), islets, Scoring{Weights: map[string]float64{"wood": 0.3, "ore": 0.300000000001}}, Options{}))
	if found := must(j.Survey(t.Context(), Survey{Seed: 1, Boards: 100}, Options{})); sum(found.Histogram) != 100 {
		t.Errorf("the histogram is %v", found.Histogram)
	}
}

func TestIntervalsHoldTheTruthNineteenTimesInTwenty(t *testing.T) {
	const surveys = 400
	j := judges()[2]
	truth := must(j.Survey(t.Context(), Survey{Seed: surveys, Boards: 1_000_000}, Options{}))
	holds := func(e lab.Estimate, x float64) int32 { return oneIf(e.Low <= x && x <= e.High) }
	var means, deviations int32
	for seed := range lab.Seed(surveys) {
		found := must(j.Survey(t.Context(), Survey{Seed: seed, Boards: 1000}, Options{}))
		means, deviations = means+holds(found.Mean, truth.Mean.Value), deviations+holds(found.SD, truth.SD.Value)
	}
	if min(means, deviations) < 365 || max(means, deviations) > 394 {
		t.Errorf("of %d intervals, %d hold the mean and %d the deviation", surveys, means, deviations)
	}
}

func TestEveryOrderIsShuffledAlike(t *testing.T) {
	const orders, each = 720, 200
	counts, random := map[[6]int]int{}, lab.Seed(1).Rand()
	for range orders * each {
		items := [6]int{0, 1, 2, 3, 4, 5}
		shuffle(random, items[:])
		counts[items]++
	}
	var chiSquare float64
	for _, count := range counts {
		chiSquare += square(float64(count-each)) / each
	}
	if len(counts) != orders || chiSquare > orders+4*math.Sqrt(2*orders) {
		t.Errorf("%d orders, with χ² of %v", len(counts), chiSquare)
	}
}

func TestAStandingCountsTheLessFairBoards(t *testing.T) {
	j := judges()[0]
	got := j.standing(Variance, j.shuffled[Variance][Yardstick/10-1])
	if !near(got.FairerThan, 0.9) || math.Abs(got.Interval[1]-got.Interval[0]-2*1.96*math.Sqrt(0.09/Yardstick)) > 1e-4 || got.Deviations > -1 {
		t.Errorf("the board at the first tenth stands at %+v", got)
	}
}

// A search takes its aim from the yardstick, so the standing of what it finds is checked against other shuffles.
func TestAFoundBoardStandsAsWellAmongFreshShuffles(t *testing.T) {
	const shuffles = 100_000
	j := judges()[0]
	found := must(j.Explain(must(j.Generate(t.Context(), Search{Seed: 1, Rules: HouseRules()}, Options{}))))
	s := must(j.terms.scorer())
	boards := newShuffler(s.box)
	boards.start(999)
	var lessFair Scores
	for range shuffles {
		for m, score := range s.score(boards.deal(), s.harbours) {
			lessFair[m] += float64(oneIf(score > found.Scores[m]))
		}
	}
	for m, standing := range found.Standings {
		if fresh := lessFair[m] / shuffles; math.Abs(fresh-standing.FairerThan) > 0.0005 {
			t.Errorf("on %s it stands at %v, but at %v among fresh shuffles", measureNames[m], standing.FairerThan, fresh)
		}
	}
}

func TestTheModelFollowsItsWeights(t *testing.T) {
	model := Model()
	meanVariance := func(settings ...string) float64 {
		trial, metrics := must(model.Bind(must(model.Schema().Values(settings...)))), make([]float64, len(model.Schema().Metrics))
		var sample lab.Sample
		for i := range 5000 {
			must(0, trial(t.Context(), lab.Seed(1).Trial(i), metrics))
			sample.Add(metrics[0])
		}
		last := slices.Clone(metrics)
		if must(0, trial(t.Context(), lab.Seed(1).Trial(4999), metrics)); !slices.Equal(metrics, last) {
			t.Errorf("one seed gave %v and then %v", last, metrics)
		}
		return sample.Mean(lab.Confidence).Value
	}
	usual, doubled := meanVariance(), meanVariance("wood=0.55", "sheep=0.45", "wheat=0.6", "brick=0.4", "ore=0.5")
	if math.Abs(usual-0.0419) > 0.001 || !near(doubled, 4*usual) {
		t.Errorf("the mean variance is %v, and %v with every weight doubled", usual, doubled)
	}
}
