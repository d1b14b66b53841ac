package odds

import (
	"iter"
	"slices"
)

// components yields the groups of states that can all reach each other, each before any that it leads to.
// It is Tarjan's algorithm (1972) with a stack of its own, since a chain may be millions of states long.
func (c *chain) components() iter.Seq[[]int] {
	type visit struct{ state, move, depth int }
	const closed = 1 << 62
	var (
		low          = make([]int, len(c.nodes)) // the least depth in open that a state reaches, from 1
		path         []visit
		open, sorted []int
		starts       []int // of each component in sorted
	)
	enter := func(state int) {
		open = append(open, state)
		low[state], path = len(open), append(path, visit{state, 0, len(open)})
	}
	for root := range c.nodes {
		if low[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			v := &path[len(path)-1]
			if moves := c.nodes[v.state].moves; v.move < len(moves) {
				if to := moves[v.move].to; low[to] == 0 {
					enter(to)
				} else {
					low[v.state], v.move = min(low[v.state], low[to]), v.move+1
				}
				continue
			}
			if path = path[:len(path)-1]; low[v.state] == v.depth {
				members := open[v.depth-1:]
				for _, state := range members {
					low[state] = closed
				}
				starts, sorted, open = append(starts, len(sorted)), append(sorted, members...), open[:v.depth-1]
			}
		}
	}
	return func(yield func([]int) bool) {
		end := len(sorted)
		for _, start := range slices.Backward(starts) {
			if !yield(sorted[start:end]) {
				return
			}
			end = start
		}
	}
}
