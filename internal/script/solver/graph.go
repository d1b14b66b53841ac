// Package solver works out a game that has been laid out as a graph of rolls and decisions:
// how best to play it, and then how it ends. It knows nothing of where the graph came from.
package solver

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/odds"
)

// A Node is a place where the game forks, or, if it is negative, an ending. The game starts at node 0.
type Node = int32

// Odds are the chances of a roll's outcomes, which are numbered from 0.
type Odds struct {
	exact   odds.Dist[int]
	chances []float64
	atMost  []float64
}

// NewOdds numbers the outcomes of a distribution.
func NewOdds[T comparable](d odds.Dist[T]) *Odds {
	var o Odds
	o.exact = odds.Map(d, func(T) int { o.chances = append(o.chances, 0); return len(o.chances) - 1 })
	var sum float64
	for i, chance := range o.exact.Floats() {
		sum += chance
		o.chances[i], o.atMost = chance, append(o.atMost, sum)
	}
	return &o
}

// Exact returns the weights of the outcomes.
func (o *Odds) Exact() odds.Dist[int] { return o.exact }

// Pick returns the outcome that a number from 0 up to 1 stands for. A higher one never picks an earlier outcome.
func (o *Odds) Pick(uniform float64) int {
	i, _ := slices.BinarySearch(o.atMost[:len(o.atMost)-1], uniform)
	return i
}

// A Graph is a game. The zero value has no nodes.
type Graph struct {
	forks   []fork
	moves   []Node
	odds    []*Odds
	endings [][]float64 // the metrics of each

	oddsIndex   map[*Odds]int32
	endingIndex map[string]Node
	key         []byte
}

// A fork has no pointer, so that the collector need not look through millions of them.
type fork struct {
	first, count int32 // of its moves
	odds         int32 // an index, or who decides
}

const maximiser, minimiser = -1, -2

// Add returns a new node, which Roll or Decide must then define.
func (g *Graph) Add() Node {
	g.forks = append(g.forks, fork{})
	return Node(len(g.forks) - 1)
}

// Roll makes a node one where chance picks the move.
func (g *Graph) Roll(node Node, o *Odds) {
	index, known := g.oddsIndex[o]
	if !known {
		if g.oddsIndex == nil {
			g.oddsIndex = map[*Odds]int32{}
		}
		index = int32(len(g.odds))
		g.oddsIndex[o], g.odds = index, append(g.odds, o)
	}
	g.define(node, len(o.chances), index)
}

// Decide makes a node one where a player picks among so many moves.
func (g *Graph) Decide(node Node, moves int, maximise bool) {
	if maximise {
		g.define(node, moves, maximiser)
	} else {
		g.define(node, moves, minimiser)
	}
}

func (g *Graph) define(node Node, moves int, odds int32) {
	g.forks[node] = fork{int32(len(g.moves)), int32(moves), odds}
	g.moves = append(g.moves, make([]Node, moves)...)
}

// Moves returns where each of a node's moves leads. Fill it in before the graph grows.
func (g *Graph) Moves(node Node) []Node {
	f := g.forks[node]
	return g.moves[f.first : f.first+f.count]
}

// End returns the ending with these metrics.
func (g *Graph) End(metrics []float64) Node {
	g.key = g.key[:0]
	for _, x := range metrics {
		g.key = binary.LittleEndian.AppendUint64(g.key, math.Float64bits(x))
	}
	node, known := g.endingIndex[string(g.key)]
	if !known {
		if g.endingIndex == nil {
			g.endingIndex = map[string]Node{}
		}
		node = ^Node(len(g.endings))
		g.endingIndex[string(g.key)], g.endings = node, append(g.endings, slices.Clone(metrics))
	}
	return node
}

var sure = []float64{1}

// played returns the moves that can be made from a node under a policy, and their chances.
func (g *Graph) played(node Node, policy *Policy) (moves []Node, chances []float64) {
	if f := g.forks[node]; f.odds >= 0 {
		return g.Moves(node), g.odds[f.odds].chances
	}
	return g.Moves(node)[policy.Choices[node]:][:1], sure
}
