package solver

import (
	"container/heap"
	"slices"
)

// mostJumps bounds the memory of an unrolled loop.
const mostJumps = 20_000_000

// A jump is a move with any number of rounds of the loop before it.
type jump struct {
	to     int32 // a place in unrolled.nodes
	chance float64
}

// An unrolled loop has jumps that lead only onwards: to later members, or out.
// A member that has none is a trap, from which the game never ends.
type unrolled struct {
	nodes []Node   // the members in order, and then the exits
	jumps [][]jump // of each member
}

// unroll is Gaussian elimination with no subtraction (Grassmann, Taksar and Heyman, 1985), which
// loses no accuracy however seldom the loop is left. It returns nil if that needs too many jumps.
func (e *effort) unroll(g *Graph, loop []Node, policy *Policy) (*unrolled, error) {
	// Nodes are numbered as a breadth-first search found them, which keeps jumps short.
	u := unrolled{nodes: slices.Sorted(slices.Values(loop))}
	places := make(map[Node]int32, len(loop))
	for place, node := range u.nodes {
		places[node] = int32(place)
	}
	row, total := row{chances: make([]float64, len(loop))}, 0

	for here := range int32(len(loop)) {
		moves, chances := g.played(u.nodes[here], policy)
		for i, to := range moves {
			if _, known := places[to]; !known {
				places[to], u.nodes, row.chances = int32(len(u.nodes)), append(u.nodes, to), append(row.chances, 0)
			}
			row.add(places[to], chances[i])
		}

		var onward []jump
		var leaving float64
		for len(row.places) > 0 {
			switch j := row.takeFirst(); {
			case j.to == here: // coming back is as good as not having left
			case j.to > here || len(u.jumps[j.to]) == 0:
				onward, leaving = append(onward, j), leaving+j.chance
			default:
				for _, then := range u.jumps[j.to] {
					row.add(then.to, float64(j.chance*then.chance))
				}
				if err := e.spend(len(u.jumps[j.to])); err != nil {
					return nil, err
				}
			}
		}
		for i := range onward {
			onward[i].chance /= leaving
		}
		if u.jumps, total = append(u.jumps, onward), total+len(onward); total > mostJumps {
			return nil, nil
		}
	}
	return &u, nil
}

// A row is a node's jumps while they are worked out. It is a heap of the places that have a chance.
type row struct {
	places  []int32
	chances []float64 // by place
}

func (r *row) add(place int32, chance float64) {
	if r.chances[place] == 0 && chance > 0 {
		heap.Push(r, place)
	}
	r.chances[place] += chance
}

func (r *row) takeFirst() jump {
	place := heap.Pop(r).(int32)
	chance := r.chances[place]
	r.chances[place] = 0
	return jump{place, chance}
}

func (r *row) Len() int           { return len(r.places) }
func (r *row) Less(i, j int) bool { return r.places[i] < r.places[j] }
func (r *row) Swap(i, j int)      { r.places[i], r.places[j] = r.places[j], r.places[i] }
func (r *row) Push(place any)     { r.places = append(r.places, place.(int32)) }

func (r *row) Pop() any {
	last := r.places[len(r.places)-1]
	r.places = r.places[:len(r.places)-1]
	return last
}
