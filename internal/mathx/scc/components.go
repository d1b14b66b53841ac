// Package scc finds the loops of a graph: its strongly connected components.
package scc

import (
	"iter"
	"math"
	"slices"
)

// A List is groups of nodes that can all reach each other. A node that is on no loop is a group of its own.
type List struct {
	nodes  []int32 // group after group, each after all those that it leads to
	starts []int32
}

// Find groups the nodes that can be reached from the first few. Nodes are numbered from 0, and
// next lists where one leads; it may include negative numbers, which are passed over.
//
// It is Tarjan's algorithm (1972) with a stack of its own, since a path may be millions of nodes long.
func Find(nodes, roots int, next func(int32) []int32) List {
	type visit struct{ node, move, depth int32 }
	const closed = math.MaxInt32
	var (
		found List
		low   = make([]int32, nodes) // the least depth in open that a node reaches, from 1
		path  []visit
		open  []int32
	)
	enter := func(node int32) {
		open = append(open, node)
		low[node], path = int32(len(open)), append(path, visit{node, 0, int32(len(open))})
	}
	for root := range int32(roots) {
		if low[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			v := &path[len(path)-1]
			moves := next(v.node)
			for ; int(v.move) < len(moves) && (moves[v.move] < 0 || low[moves[v.move]] != 0); v.move++ {
				if to := moves[v.move]; to >= 0 {
					low[v.node] = min(low[v.node], low[to])
				}
			}
			if int(v.move) < len(moves) {
				enter(moves[v.move])
				continue
			}
			path = path[:len(path)-1]
			if low[v.node] == v.depth {
				members := open[v.depth-1:]
				for _, node := range members {
					low[node] = closed
				}
				found.starts, found.nodes, open = append(found.starts, int32(len(found.nodes))), append(found.nodes, members...), open[:v.depth-1]
			}
		}
	}
	found.starts = append(found.starts, int32(len(found.nodes)))
	return found
}

// Forward yields each group before any that it leads to.
func (l List) Forward() iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		for i := range slices.Backward(l.starts[1:]) {
			if !yield(l.nodes[l.starts[i]:l.starts[i+1]]) {
				return
			}
		}
	}
}

// Backward yields each group after all those that it leads to.
func (l List) Backward() iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		for i := range l.starts[1:] {
			if !yield(l.nodes[l.starts[i]:l.starts[i+1]]) {
				return
			}
		}
	}
}
