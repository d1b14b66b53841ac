package solver

import (
	"context"
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	// patience is how many sweeps a loop gets before it is unrolled instead.
	patience = 300
	// mostWork bounds a whole calculation, in moves followed: some ten seconds.
	mostWork = 3e9
)

// An effort counts the work of one calculation.
type effort struct {
	ctx  context.Context
	work int64
}

func (e *effort) spend(moves int) error {
	if e.work += int64(moves); e.work > mostWork {
		return fmt.Errorf("%w: its loops take too long to settle", lab.ErrTooLarge)
	}
	return e.ctx.Err()
}

// settle solves a loop. Most fade within a few sweeps. Those that do not, such as a long random
// walk, tend to be thin, and can then be solved directly; if not, the sweeps go on.
func (e *effort) settle(g *Graph, loop []Node, sweep func() (settled bool), directly func() (solved bool, err error)) error {
	moves := 0
	for _, node := range loop {
		moves += int(g.forks[node].count)
	}
	for sweeps := 1; !sweep(); sweeps++ {
		if err := e.spend(moves); err != nil {
			return err
		}
		if sweeps == patience {
			if solved, err := directly(); solved || err != nil {
				return err
			}
		}
	}
	return nil
}

// isLoop reports whether a component can come back to itself.
func isLoop(component, firstMoves []Node) bool {
	return len(component) > 1 || slices.Contains(firstMoves, component[0])
}
