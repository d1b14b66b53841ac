package main

import "github.com/ludoprobe/ludoprobe/internal/script/treetest"

// A textbookSolver is CFR+ as Tammelin (2014) describes it: a recursive walk of the full tree, a map of information
// sets, alternating updates, regrets that stop at 0, and an average that is weighted by the iteration.
type textbookSolver struct {
	infoSets  map[string]*infoSet
	iteration int
}

type infoSet struct{ strategy, regrets, sums []float64 }

func solveByTextbook(root *treetest.Node) result {
	const iterationsPerCheck = 50
	s := textbookSolver{infoSets: map[string]*infoSet{}}
	average := func(n *treetest.Node) []float64 { return proportions(s.infoSets[n.Sees].sums) }
	for {
		s.iteration++
		for player := range 2 {
			s.walk(root, player, 1, 1)
			for _, set := range s.infoSets {
				for i, regret := range set.regrets {
					set.regrets[i] = max(regret, 0)
				}
				set.strategy = proportions(set.regrets)
			}
		}
		if s.iteration%iterationsPerCheck == 0 {
			if exploitability := treetest.Exploitability(root, average); exploitability <= goal {
				return result{Exploitability: exploitability, Iterations: s.iteration}
			}
		}
	}
}

// walk updates one player's regrets and sums below a node, and returns that player's expected payoff.
func (s *textbookSolver) walk(n *treetest.Node, player int, ownReach, otherReach float64) (value float64) {
	if n.Children == nil {
		return n.Payoff * float64(1-2*player)
	}
	if n.Player == treetest.Chance {
		chance := 1 / float64(len(n.Children))
		for _, child := range n.Children {
			value += chance * s.walk(child, player, ownReach, otherReach*chance)
		}
		return value
	}
	set := s.infoSets[n.Sees]
	if set == nil {
		set = &infoSet{regrets: make([]float64, len(n.Children)), sums: make([]float64, len(n.Children))}
		set.strategy = proportions(set.regrets)
		s.infoSets[n.Sees] = set
	}
	if n.Player != player {
		for move, chance := range set.strategy {
			value += chance * s.walk(n.Children[move], player, ownReach, otherReach*chance)
		}
		return value
	}
	values := make([]float64, len(n.Children))
	for move, chance := range set.strategy {
		values[move] = s.walk(n.Children[move], player, ownReach*chance, otherReach)
		value += chance * values[move]
	}
	for move, chance := range set.strategy {
		set.regrets[move] += otherReach * (values[move] - value)
		set.sums[move] += float64(s.iteration) * ownReach * chance
	}
	return value
}

// proportions scales weights to add up to 1. If all are 0, it makes them equal.
func proportions(weights []float64) []float64 {
	var total float64
	for _, weight := range weights {
		total += weight
	}
	shares := make([]float64, len(weights))
	for i, weight := range weights {
		shares[i] = 1 / float64(len(weights))
		if total > 0 {
			shares[i] = weight / total
		}
	}
	return shares
}
