package solver

import (
	"container/heap"
	"slices"
)

// maxEdges limits the memory that an acyclicLoop takes.
const maxEdges = 20_000_000

// An edge stands for all the paths from one node to another that elimination has merged.
type edge struct {
	to     int32 // an index into acyclicLoop.nodes
	chance float64
}

// An acyclicLoop is a loop after elimination. Its edges lead to later members, to exits or to traps.
// A trap is a member with no edges: once the game gets there, it never ends.
type acyclicLoop struct {
	nodes []Node   // the loop's members in order, followed by its exits
	edges [][]edge // for each member
}

// eliminate removes a loop's cycles by Gaussian elimination without subtraction (Grassmann, Taksar and Heyman,
// 1985), which stays accurate however rarely the loop is left. It returns nil if that needs more than maxEdges.
func (b *workBudget) eliminate(g *Graph, loop []Node, policy *Policy) (*acyclicLoop, error) {
	// Nodes are numbered in breadth-first order, so eliminating them in that order adds few edges.
	result := acyclicLoop{nodes: slices.Sorted(slices.Values(loop))}
	indexOf := make(map[Node]int32, len(loop))
	for i, node := range result.nodes {
		indexOf[node] = int32(i)
	}
	row := sparseRow{chances: make([]float64, len(loop))}
	edgeCount := 0

	for current := range int32(len(loop)) {
		moves, chances := g.transitions(result.nodes[current], policy)
		for i, to := range moves {
			if _, known := indexOf[to]; !known { // a new exit
				indexOf[to] = int32(len(result.nodes))
				result.nodes = append(result.nodes, to)
				row.chances = append(row.chances, 0)
			}
			row.add(indexOf[to], chances[i])
		}

		var edges []edge
		var leavingChance float64
		for len(row.columns) > 0 {
			e := row.popFirst()
			switch {
			case e.to == current:
				// Drop the self-loop. Dividing by leavingChance, below, accounts for it.
			case e.to > current || len(result.edges[e.to]) == 0:
				edges = append(edges, e)
				leavingChance += e.chance
			default:
				// Replace the edge to an earlier member with that member's own edges.
				for _, next := range result.edges[e.to] {
					row.add(next.to, float64(e.chance*next.chance))
				}
				if err := b.spend(len(result.edges[e.to])); err != nil {
					return nil, err
				}
			}
		}
		for i := range edges {
			edges[i].chance /= leavingChance
		}
		result.edges = append(result.edges, edges)
		edgeCount += len(edges)
		if edgeCount > maxEdges {
			return nil, nil
		}
	}
	return &result, nil
}

// A sparseRow is the row of the transition matrix that is being eliminated. It implements heap.Interface.
type sparseRow struct {
	columns []int32   // a min-heap of the columns whose chance is not zero
	chances []float64 // by column
}

func (r *sparseRow) add(column int32, chance float64) {
	if r.chances[column] == 0 && chance > 0 {
		heap.Push(r, column)
	}
	r.chances[column] += chance
}

// popFirst removes and returns the entry in the lowest column.
func (r *sparseRow) popFirst() edge {
	column := heap.Pop(r).(int32)
	chance := r.chances[column]
	r.chances[column] = 0
	return edge{to: column, chance: chance}
}

func (r *sparseRow) Len() int           { return len(r.columns) }
func (r *sparseRow) Less(i, j int) bool { return r.columns[i] < r.columns[j] }
func (r *sparseRow) Swap(i, j int)      { r.columns[i], r.columns[j] = r.columns[j], r.columns[i] }
func (r *sparseRow) Push(column any)    { r.columns = append(r.columns, column.(int32)) }

func (r *sparseRow) Pop() any {
	last := r.columns[len(r.columns)-1]
	r.columns = r.columns[:len(r.columns)-1]
	return last
}
