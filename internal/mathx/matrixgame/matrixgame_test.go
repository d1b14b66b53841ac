package matrixgame

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// By the minimax theorem, a pair of strategies is optimal if both guarantee the same value.
func TestBothStrategiesGuaranteeTheValue(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		rows, columns := 1+random.IntN(12), 1+random.IntN(12)
		levels := []int{1, 2, 3, 1000}[random.IntN(4)] // few distinct payoffs give many ties
		payoffs := make([][]float64, rows)
		for r := range rows {
			for range columns {
				payoffs[r] = append(payoffs[r], float64(random.IntN(levels)))
			}
		}
		s, err := Solve(t.Context(), payoffs)
		if err != nil || !isDistribution(s.Rows) || !isDistribution(s.Columns) {
			t.Fatalf("%v gives %v, %v", payoffs, s, err)
		}
		byRow, byColumn := make([]float64, rows), make([]float64, columns)
		for r, row := range payoffs {
			for c, payoff := range row {
				byRow[r] += s.Columns[c] * payoff
				byColumn[c] += s.Rows[r] * payoff
			}
		}
		if math.Abs(slices.Max(byRow)-s.Value) > 1e-7 || math.Abs(slices.Min(byColumn)-s.Value) > 1e-7 {
			t.Fatalf("%v gives %v, but the rows get %v and the columns %v", payoffs, s, byRow, byColumn)
		}
	}
}

func isDistribution(shares []float64) bool {
	var total float64
	for _, share := range shares {
		total += share
	}
	return math.Abs(total-1) <= 1e-9 && slices.Min(shares) >= 0
}
