package lab

import (
	"math"
	"slices"
	"testing"
)

// By the minimax theorem, the two players' guaranteed payoffs add up to 0.
func TestMaximinEqualsMinimax(t *testing.T) {
	for seed := range Seed(500) {
		random := seed.Rand()
		rows, columns := 1+random.IntN(12), 1+random.IntN(12)
		levels := []int{1, 2, 3, 1000}[random.IntN(4)] // few distinct payoffs give many ties
		payoffs, opposed := make([][]float64, rows), make([][]float64, columns)
		for r := range rows {
			for c := range columns {
				x := float64(random.IntN(levels))
				payoffs[r] = append(payoffs[r], x)
				opposed[c] = append(opposed[c], -x)
			}
		}
		shares, value, err := maximin(t.Context(), payoffs)
		_, theirs, theirErr := maximin(t.Context(), opposed)
		var total float64
		for _, share := range shares {
			total += share
		}
		isDistribution := math.Abs(total-1) <= 1e-9 && slices.Min(shares) >= 0
		if err != nil || theirErr != nil || math.Abs(value+theirs) > 1e-7 || !isDistribution {
			t.Fatalf("%v gives %v for %v against %v (%v, %v)", payoffs, shares, value, theirs, err, theirErr)
		}
	}
}
