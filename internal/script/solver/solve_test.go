package solver

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/odds"
)

func oddsFromWeights(weights ...int64) *Odds {
	var tally odds.Tally[int]
	for i, weight := range weights {
		tally.Add(i, big.NewInt(weight))
	}
	return NewOdds(tally.Dist())
}

// randomGame returns a small game with two moves at each node, and one metric from minMetric to minMetric+3.
// It may have loops, traps and moves that stall. Some loops are left so rarely that they need elimination.
func randomGame(random *rand.Rand, players, minMetric int) *Graph {
	var g Graph
	nodeCount := 1 + random.IntN(8)
	for range nodeCount {
		g.AddNode()
	}
	for node := range Node(nodeCount) {
		if kind := random.IntN(2 + players); kind < 2 {
			weight := []int64{1, 3, 5000}[random.IntN(3)]
			g.SetRoll(node, oddsFromWeights(1, weight))
		} else {
			g.SetDecision(node, 2, kind == 2)
		}
		for move := range 2 {
			to := Node(random.IntN(nodeCount))
			if random.IntN(4) == 0 {
				to = g.Ending([]float64{float64(minMetric + random.IntN(4))})
			}
			g.Moves(node)[move] = to
		}
	}
	return &g
}

func meanOf(s *lab.Solution) (mean float64) {
	for _, o := range s.Metrics[0] {
		mean += o.Value * o.Chance
	}
	return mean
}

func TestFloatsAgreeWithFractions(t *testing.T) {
	const tolerance = 1e-11
	for seed := range lab.Seed(2000) {
		g := randomGame(seed.Rand(), 0, -1)
		exact, err := g.Solve(t.Context(), nil, 1, true)
		if err != nil {
			t.Fatal(seed, err)
		}
		if exact.NeverEnds.Exact == nil {
			t.Fatalf("seed %d: the solution has no fractions", seed)
		}
		floats, err := g.Solve(t.Context(), nil, 1, false)
		if err != nil {
			t.Fatal(seed, err)
		}
		meanError := math.Abs(meanOf(exact) - meanOf(floats))
		neverEndsError := math.Abs(exact.NeverEnds.Chance - floats.NeverEnds.Chance)
		if meanError > tolerance || neverEndsError > tolerance {
			t.Fatalf("seed %d: fractions give %+v, but floats give %+v", seed, exact, floats)
		}
	}
}
