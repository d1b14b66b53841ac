package solver

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/odds"
)

func weighted(weights ...int64) *Odds {
	var tally odds.Tally[int]
	for i, weight := range weights {
		tally.Add(i, big.NewInt(weight))
	}
	return NewOdds(tally.Dist())
}

// randomGame has loops, traps and chances to stall. Some of its loops are left so seldom that they must be unrolled.
func randomGame(random *rand.Rand, players, lowest int) *Graph {
	var g Graph
	nodes := 1 + random.IntN(8)
	for range nodes {
		g.Add()
	}
	for node := range Node(nodes) {
		if kind := random.IntN(2 + players); kind < 2 {
			g.Roll(node, weighted(1, []int64{1, 3, 5000}[random.IntN(3)]))
		} else {
			g.Decide(node, 2, kind == 2)
		}
		for move := range 2 {
			to := Node(random.IntN(nodes))
			if random.IntN(4) == 0 {
				to = g.End([]float64{float64(lowest + random.IntN(4))})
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
	for seed := range lab.Seed(2000) {
		g := randomGame(seed.Rand(), 0, -1)
		exact, err := g.Solve(t.Context(), nil, 1, true)
		rough, roughErr := g.Solve(t.Context(), nil, 1, false)
		if err != nil || roughErr != nil {
			t.Fatal(seed, err, roughErr)
		}
		if exact.NeverEnds.Exact == nil || math.Abs(meanOf(exact)-meanOf(rough)) > 1e-11 || math.Abs(exact.NeverEnds.Chance-rough.NeverEnds.Chance) > 1e-11 {
			t.Fatalf("seed %d: %+v, but in floats %+v", seed, exact, rough)
		}
	}
}

// bestByTrying returns the most that the maximiser can be sure of, by solving every pair of policies exactly.
func bestByTrying(t *testing.T, g *Graph) float64 {
	var theirs int
	for node, f := range g.forks {
		if f.odds == minimiser {
			theirs |= 1 << node
		}
	}
	worst := map[int]float64{}
policies:
	for bits := range 1 << len(g.forks) {
		policy := &Policy{}
		for node, f := range g.forks {
			if policy.Choices = append(policy.Choices, int32(bits>>node&1)); f.odds >= 0 && policy.Choices[node] == 1 {
				continue policies
			}
		}
		solution, err := g.solveExactly(t.Context(), policy, 1)
		if err != nil {
			t.Fatal(err)
		}
		if old, known := worst[bits&^theirs]; !known || meanOf(solution) < old {
			worst[bits&^theirs] = meanOf(solution)
		}
	}
	best := math.Inf(-1)
	for _, value := range worst {
		best = max(best, value)
	}
	return best
}

func TestBestPlayEqualsTryingEveryPolicy(t *testing.T) {
	for seed := range lab.Seed(6000) {
		g := randomGame(seed.Rand(), 1+int(seed%2), -int(seed/2%4))
		policy, err := g.BestPlay(t.Context(), 0)
		if err != nil {
			t.Fatal(seed, err)
		}
		solution, err := g.Solve(t.Context(), policy, 1, true)
		if err != nil {
			t.Fatal(seed, err)
		}
		if got, want := meanOf(solution), bestByTrying(t, g); math.Abs(got-want) > 1e-9 {
			t.Errorf("seed %d: best play gets %v, want %v", seed, got, want)
		}
	}
}
