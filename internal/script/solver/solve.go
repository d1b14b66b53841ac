package solver

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/odds"
)

// What fractions may cost: about two seconds.
const (
	exactSteps, exactBytes = 2e9, 128 << 20
	mostExactMoves         = 1_000_000
)

// Solve returns the distribution of each of so many metrics. The policy may be nil if there is no
// decision. It gives fractions if they are wanted and do not cost too much.
func (g *Graph) Solve(ctx context.Context, policy *Policy, metrics int, fractions bool) (solution *lab.Solution, err error) {
	err = odds.ErrTooLarge
	if fractions && len(g.moves) <= mostExactMoves {
		solution, err = g.solveExactly(ctx, policy, metrics)
	}
	if errors.Is(err, odds.ErrTooLarge) {
		return g.solveRoughly(ctx, policy, metrics)
	}
	return solution, err
}

func (g *Graph) solveExactly(ctx context.Context, policy *Policy, metrics int) (*lab.Solution, error) {
	ending, err := odds.Solve(odds.NewBudget(ctx, exactSteps, exactBytes), odds.Sure[Node](0), func(node Node) (next odds.Dist[Node], _ error) {
		switch {
		case node < 0:
			return next, nil
		case g.forks[node].odds < 0:
			return odds.Sure(g.Moves(node)[policy.Choices[node]]), nil
		}
		return odds.Map(g.odds[g.forks[node].odds].exact, func(i int) Node { return g.Moves(node)[i] }), nil
	})
	if err != nil {
		return nil, err
	}
	outcome := func(value float64, chance *big.Rat) lab.Outcome {
		rounded, _ := chance.Float64()
		return lab.Outcome{Value: value, Chance: rounded, Exact: chance}
	}
	solution := &lab.Solution{Metrics: make([][]lab.Outcome, metrics), NeverEnds: outcome(0, ending.Never)}
	ends := new(big.Rat).Sub(big.NewRat(1, 1), ending.Never)
	for metric := range metrics {
		for value, chance := range odds.Sorted(odds.Map(ending.States, func(end Node) float64 { return g.endings[^end][metric] })).Chances() {
			if ending.Never.Sign() > 0 {
				chance.Mul(chance, ends)
			}
			solution.Metrics[metric] = append(solution.Metrics[metric], outcome(value, chance))
		}
	}
	return solution, nil
}

func (g *Graph) solveRoughly(ctx context.Context, policy *Policy, metrics int) (*lab.Solution, error) {
	ended, never, err := g.roughEndings(ctx, policy)
	if err != nil {
		return nil, err
	}
	solution := &lab.Solution{Metrics: make([][]lab.Outcome, metrics), NeverEnds: lab.Outcome{Chance: min(never, 1)}}
	for metric := range metrics {
		chances := map[float64]float64{}
		for end, chance := range ended {
			if chance > 0 {
				chances[g.endings[end][metric]] += chance
			}
		}
		for _, value := range slices.Sorted(maps.Keys(chances)) {
			solution.Metrics[metric] = append(solution.Metrics[metric], lab.Outcome{Value: value, Chance: min(chances[value], 1)})
		}
	}
	return solution, nil
}
