package lab

import (
	"math"
	"slices"
	"testing"
)

// By the minimax theorem, what one player can be sure of is all that the other can be held to.
func TestMaximinMeetsMinimax(t *testing.T) {
	for seed := range Seed(500) {
		random := seed.Rand()
		rows, columns, grain := 1+random.IntN(12), 1+random.IntN(12), []int{1, 2, 3, 1000}[random.IntN(4)] // coarse payoffs tie often
		payoffs, opposed := make([][]float64, rows), make([][]float64, columns)
		for r := range rows {
			for c := range columns {
				x := float64(random.IntN(grain))
				payoffs[r], opposed[c] = append(payoffs[r], x), append(opposed[c], -x)
			}
		}
		shares, value, err := maximin(t.Context(), payoffs)
		_, theirs, theirErr := maximin(t.Context(), opposed)
		var total float64
		for _, share := range shares {
			total += share
		}
		if err != nil || theirErr != nil || math.Abs(value+theirs) > 1e-7 || math.Abs(total-1) > 1e-9 || slices.Min(shares) < 0 {
			t.Fatalf("%v gives %v for %v against %v (%v, %v)", payoffs, shares, value, theirs, err, theirErr)
		}
	}
}

func TestAnOptionThatMayBeBetterSomewhereIsNotDominated(t *testing.T) {
	near := func(mean float64) Estimate { return Estimate{mean, mean - 0.01, mean + 0.01} }
	picks, _, err := Study{}.picks(t.Context(), []string{"a", "b"}, [][]Estimate{{near(0.6), near(0.49)}, {near(0.4), near(0.5)}}, true)
	if b := picks[1]; err != nil || b.DominatedBy != "" || math.Abs(b.Share.Value-11.0/21) > 1e-9 {
		t.Errorf("got %+v, %v", b, err)
	}
}

func TestOnlyAClearGapDominates(t *testing.T) {
	row := func(margin float64, means ...float64) (estimates []Estimate) {
		for _, mean := range means {
			estimates = append(estimates, Estimate{mean, mean - margin, mean + margin})
		}
		return estimates
	}
	table := [][]Estimate{row(0.01, 0.5, 0.3), row(0.01, 0.495, 0.305), row(0.01, 0.5, 0.1), row(0.01, 0.2, 0.9)}
	picks, value, err := Study{}.picks(t.Context(), []string{"a", "like a", "worse", "other"}, table, true)
	for _, p := range picks {
		if dominated := p.Option == "worse"; dominated != (p.DominatedBy != "") || dominated && p.Share.Value != 0 {
			t.Errorf("got %+v", p)
		}
	}
	if err != nil || value.Low == value.High || !value.covers(13.0/30) {
		t.Errorf("the value is %+v, %v", value, err)
	}
}
