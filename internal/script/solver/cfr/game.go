// Package cfr solves a two-player, zero-sum game with hidden information by counterfactual regret minimisation (CFR).
//
// A [Game] is an acyclic graph in flat arrays. Equal states share a node, so it can be far smaller than the game tree.
// [Game.Solve] cuts it into subgames that can be solved separately (subgame.go), runs CFR on each (regret.go), and
// measures the result with exact best responses (response.go). recall.go deals with players who forget.
package cfr

import "slices"

// A Game is built from its endings back to its start, so every move leads to a node with a lower number.
// Player 0 receives the payoffs, and player 1 pays them. The zero value has no nodes.
type Game struct {
	nodes   []node
	moves   []int32   // the destinations of all moves, grouped by the node that they leave
	chances []float64 // the odds of each roll, and the strategy of each information set
	payoffs []float64 // by node; 0 unless the node is an ending
	sets    []infoSet
}

type node struct {
	firstMove   int32
	moveCount   int32
	firstChance int32
	set         int32
	owner       int8 // a player, roll or ending
}

// The owners of nodes that are not decisions.
const (
	roll   = 2
	ending = 3
)

func (n node) isDecision() bool { return n.owner < roll }

// An infoSet is an information set: the decisions that a player cannot tell apart.
type infoSet struct {
	player      int8
	firstChance int32
	options     int32
	members     []int32
}

// of returns the set's part of an array that is laid out like Game.chances.
func (s *infoSet) of(byChance []float64) []float64 { return byChance[s.firstChance:][:s.options] }

// AddEnding returns a new node at which the game ends.
func (g *Game) AddEnding(payoff float64) int32 {
	added := g.add(node{owner: ending}, nil)
	g.payoffs[added] = payoff
	return added
}

// AddRoll returns a new node that makes one of the moves at random.
func (g *Game) AddRoll(moves []int32, chances []float64) int32 {
	added := g.add(node{owner: roll, firstChance: int32(len(g.chances))}, moves)
	g.chances = append(g.chances, chances...)
	return added
}

// AddInfoSet returns a new information set. Sets are numbered from 0.
func (g *Game) AddInfoSet(player, options int) int32 {
	g.sets = append(g.sets, infoSet{player: int8(player), firstChance: int32(len(g.chances)), options: int32(options)})
	for range options {
		g.chances = append(g.chances, 1/float64(options))
	}
	return int32(len(g.sets) - 1)
}

// AddDecision returns a new node in an information set, with one move for each of the set's options.
func (g *Game) AddDecision(set int32, moves []int32) int32 {
	s := &g.sets[set]
	added := g.add(node{owner: s.player, firstChance: s.firstChance, set: set}, moves)
	s.members = append(s.members, added)
	return added
}

func (g *Game) add(n node, moves []int32) int32 {
	n.firstMove = int32(len(g.moves))
	n.moveCount = int32(len(moves))
	g.nodes = append(g.nodes, n)
	g.moves = append(g.moves, moves...)
	g.payoffs = append(g.payoffs, 0)
	return int32(len(g.nodes) - 1)
}

// Strategy returns the probability of each option in an information set. It is uniform until the game is solved.
func (g *Game) Strategy(set int32) []float64 { return g.sets[set].of(g.chances) }

func (g *Game) movesOf(n node) []int32 { return g.moves[n.firstMove:][:n.moveCount] }

func (n node) of(byChance []float64) []float64 { return byChance[n.firstChance:][:n.moveCount] }

// start returns the node at which a subgame starts.
func (g *Game) start() int32 { return int32(len(g.nodes) - 1) }

// signs turn a payoff into each player's own gain.
var signs = [2]float64{1, -1}

// findReach sets each node's counterfactual reach probability: the chance that the rolls and the opponent lead there,
// summed over all paths. The player's own moves count as uniform. That scales all members of an information set
// by the same factor, and keeps the sums from overflowing where many paths join.
func (g *Game) findReach(player int8, chances, reach []float64) {
	clear(reach)
	reach[g.start()] = 1
	for i, n := range slices.Backward(g.nodes) {
		arrived := reach[i]
		switch {
		case arrived == 0 || n.owner == ending:
		case n.owner == player:
			share := arrived / float64(n.moveCount)
			for _, to := range g.movesOf(n) {
				reach[to] += share
			}
		default:
			odds := n.of(chances)
			for move, to := range g.movesOf(n) {
				reach[to] += float64(arrived * odds[move])
			}
		}
	}
}

// mean returns the expected value of a node, given the values of the nodes that it leads to.
func (g *Game) mean(n node, chances, values []float64) (mean float64) {
	odds := n.of(chances)
	for move, to := range g.movesOf(n) {
		mean += float64(odds[move] * values[to])
	}
	return mean
}
