package solver

import (
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/mathx/scc"
)

// negligible is the share of what enters a loop that may be left in it.
const negligible = 1e-18

// A flow carries the start's chance through the graph, in floating point.
type flow struct {
	*Graph
	effort
	policy *Policy

	waiting []float64 // by node
	ended   []float64 // by ending
	never   float64
}

// roughEndings returns the chance of each ending, and of none.
func (g *Graph) roughEndings(ctx context.Context, policy *Policy) (ended []float64, never float64, err error) {
	f := flow{Graph: g, effort: effort{ctx: ctx}, policy: policy, waiting: make([]float64, len(g.forks)), ended: make([]float64, len(g.endings))}
	f.waiting[0] = 1
	inLoop := make([]bool, len(g.forks))
	for component := range scc.Find(len(g.forks), 1, f.next).Forward() {
		if !isLoop(component, f.next(component[0])) {
			f.leave(component[0])
		} else if err := f.drain(component, inLoop); err != nil {
			return nil, 0, err
		}
	}
	return f.ended, f.never, nil
}

func (f *flow) next(node Node) []Node {
	moves, _ := f.played(node, f.policy)
	return moves
}

func (f *flow) take(node Node) (chance float64) {
	chance, f.waiting[node] = f.waiting[node], 0
	return chance
}

func (f *flow) send(to Node, chance float64) {
	if to < 0 {
		f.ended[^to] += chance
	} else {
		f.waiting[to] += chance
	}
}

func (f *flow) leave(node Node) {
	moves, chances := f.played(node, f.policy)
	here := f.take(node)
	for i, to := range moves {
		f.send(to, float64(here*chances[i]))
	}
}

func (f *flow) within(loop []Node) (chance float64) {
	for _, node := range loop {
		chance += f.waiting[node]
	}
	return chance
}

// drain empties a loop. Nodes that were marked as in an earlier loop cannot be reached from this one.
func (f *flow) drain(loop []Node, inLoop []bool) error {
	for _, node := range loop {
		inLoop[node] = true
	}
	entered := f.within(loop)
	hasExit := func(node Node) bool {
		return slices.ContainsFunc(f.next(node), func(to Node) bool { return to < 0 || !inLoop[to] })
	}
	if !slices.ContainsFunc(loop, hasExit) {
		f.never += entered
		return nil
	}

	sweep := func() bool {
		for _, node := range loop {
			f.leave(node)
		}
		return f.within(loop) <= max(negligible*entered, 1e-300)
	}
	return f.settle(f.Graph, loop, sweep, func() (bool, error) {
		u, err := f.unroll(f.Graph, loop, f.policy)
		if u == nil {
			return false, err
		}
		for place, jumps := range u.jumps {
			here := f.take(u.nodes[place])
			for _, j := range jumps {
				f.send(u.nodes[j.to], float64(here*j.chance))
			}
		}
		return true, nil
	})
}
