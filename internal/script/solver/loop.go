package solver

import (
	"context"
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	// sweepsBeforeElimination is how often a loop is swept before the solver tries to solve it directly.
	sweepsBeforeElimination = 300
	// maxWork limits the moves that one calculation may follow. It takes about ten seconds to reach.
	maxWork = 3e9
)

// A workBudget stops a calculation that does too much work or is cancelled.
type workBudget struct {
	ctx  context.Context
	work int64
}

func (b *workBudget) spend(moves int) error {
	b.work += int64(moves)
	if b.work > maxWork {
		return fmt.Errorf("%w: the calculation for the game's repeating states converges too slowly", lab.ErrTooLarge)
	}
	return b.ctx.Err()
}

// solveLoop calls sweep until it converges, which most loops do within a few sweeps. Slow loops, such as a
// long random walk, tend to be sparse, so solveDirectly is tried once. If it gives up, the sweeps continue.
func (b *workBudget) solveLoop(
	g *Graph, loop []Node, sweep func() (converged bool), solveDirectly func() (solved bool, err error),
) error {
	moves := 0
	for _, node := range loop {
		moves += int(g.nodes[node].moveCount)
	}
	for sweeps := 1; !sweep(); sweeps++ {
		if err := b.spend(moves); err != nil {
			return err
		}
		if sweeps == sweepsBeforeElimination {
			if solved, err := solveDirectly(); solved || err != nil {
				return err
			}
		}
	}
	return nil
}

// isLoop reports whether a strongly connected component has a cycle, given the moves of its first node.
func isLoop(component, firstMoves []Node) bool {
	return len(component) > 1 || slices.Contains(firstMoves, component[0])
}
