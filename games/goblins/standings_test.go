package goblins

import (
	"math"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

// outcomeOf returns the outcome of a one-world contest with the given results, by game and tribe.
func outcomeOf(results ...[]float64) *Outcome {
	return &Outcome{
		Contest: Contest{Entries: distinctEntries(len(results[0])), Worlds: []string{"small"}},
		Games:   len(results), Rounds: []Round{{Results: results}},
	}
}

// noisyResults returns games in which each tribe's result is its strength plus uniform noise of ±20.
func noisyResults(seed lab.Seed, games int, strengths ...float64) (results [][]float64) {
	random := seed.Rand()
	for range games {
		var row []float64
		for _, strength := range strengths {
			row = append(row, strength+40*(random.Float64()-0.5))
		}
		results = append(results, row)
	}
	return results
}

func standingsOf(t *testing.T, results ...[]float64) []Standing {
	standings, err := outcomeOf(results...).scoreboard().standings(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	return standings
}

func TestScoresAndSharedRanks(t *testing.T) {
	standings := standingsOf(t, []float64{1, 4, 2, 4}, []float64{0, 0, 0, 0})
	var ranks []int
	var totals []float64
	for _, s := range standings {
		ranks = append(ranks, s.Rank)
		totals = append(totals, s.Total)
	}
	if !slices.Equal(ranks, []int{1, 1, 3, 4}) || !slices.Equal(totals, []float64{100, 100, 50, 25}) {
		t.Errorf("got %+v", standings)
	}
}

func TestOneGameGivesWidestIntervals(t *testing.T) {
	for _, s := range standingsOf(t, []float64{1, 9}) {
		if s.Interval != [2]float64{0, 100} || s.RankRange != [2]int{1, 2} || s.ChanceFirst != 0.5 {
			t.Errorf("got %+v", s)
		}
	}
}

func TestOnlyInsignificantLeadsAreTies(t *testing.T) {
	standings := standingsOf(t, noisyResults(1, 50, 100, 100, 50)...)
	first, second, last := standings[0], standings[1], standings[2]
	if !first.TiedWithNext || second.TiedWithNext {
		t.Errorf("only the first two should be tied: %+v", standings)
	}
	if first.RankRange != [2]int{1, 2} || last.RankRange != [2]int{3, 3} {
		t.Errorf("the rank ranges are %v and %v", first.RankRange, last.RankRange)
	}
	if sum := first.ChanceFirst + second.ChanceFirst; math.Abs(sum-1) > 1e-9 {
		t.Errorf("the first two tribes' chances add up to %v, want 1", sum)
	}
}

// settleFirstPlace applies a contest's early stopping to the given games, and returns the winner if there is one.
func settleFirstPlace(results [][]float64) (winner int, decided bool) {
	stops := Contest{Games: len(results), Settle: 1}.stoppingPoints()
	for _, games := range stops {
		if board := outcomeOf(results[:games]...).scoreboard(); board.topDecided(1, len(stops)) {
			return board.order[0], true
		}
	}
	return 0, false
}

func TestEarlyStoppingKeepsErrorRateBelowFivePercent(t *testing.T) {
	const contests = 300
	wrong := 0
	for seed := range lab.Seed(contests) {
		if _, decided := settleFirstPlace(noisyResults(seed, 1000, 100, 100)); decided {
			wrong++
		}
	}
	if wrong > contests/20 {
		t.Errorf("%d of %d true ties were decided", wrong, contests)
	}
	if winner, decided := settleFirstPlace(noisyResults(1, 1000, 100, 104, 90)); !decided || winner != 1 {
		t.Errorf("a true lead gave tribe %d, decided %v", winner, decided)
	}
}
