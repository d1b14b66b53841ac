package solver

import (
	"math"
	"slices"
)

// tieTolerance is the relative difference below which two values count as equal. It allows for iteration in loops.
const tieTolerance = 1e-9

// Ties finds the options that are as good as one that best play takes. It is safe for concurrent use.
type Ties struct {
	graph   *Graph
	scorers []optimiser // by player; one alone serves every player if the scores have a constant sum

	// CanSwap is set if taking any equal option, anywhere, changes no player's expected score.
	CanSwap bool
}

// TiesOfBestPlay returns the ties of a policy that [Graph.BestPlay] has found for a metric.
func (g *Graph) TiesOfBestPlay(policy *Policy, metric int) *Ties {
	scorer := optimiser{Graph: g, policy: policy, metric: metric, scale: g.cancellingScale(metric)}
	return &Ties{graph: g, scorers: []optimiser{scorer}, CanSwap: !g.hasLoop()}
}

// TiesOfEquilibrium returns the ties of an equilibrium. The first metrics must be the players' scores.
func (g *Graph) TiesOfEquilibrium(e *Equilibrium, players int) *Ties {
	ties := &Ties{graph: g, CanSwap: e.Method == Minimax && !g.hasLoop()}
	if e.Method != BackwardInduction {
		players = 1
	}
	for player := range players {
		ties.scorers = append(ties.scorers, g.evaluateApproximately(*e.Policy, player))
	}
	return ties
}

// evaluateApproximately finds a metric's expected value at each node. In a slow loop, it stops before convergence.
func (g *Graph) evaluateApproximately(policy Policy, metric int) optimiser {
	const maxSweeps = 1000
	policy.Values = make([]float64, len(g.nodes))
	scorer := optimiser{Graph: g, policy: &policy, metric: metric, scale: g.cancellingScale(metric)}
	for component := range g.components().Backward() {
		for range maxSweeps {
			converged := true
			for _, node := range slices.Backward(component) {
				converged = scorer.updateValue(node) && converged
			}
			if converged || !isLoop(component, g.Moves(component[0])) {
				break
			}
		}
	}
	return scorer
}

// hasLoop reports whether a state can repeat. An option that only stalls is then equal to one that makes progress.
func (g *Graph) hasLoop() bool {
	for component := range g.components().Forward() {
		if isLoop(component, g.Moves(component[0])) {
			return true
		}
	}
	return false
}

// Equal returns the options of one of a node's picks that give the player as much as the chosen option does,
// whatever the other players pick there.
func (t *Ties) Equal(node Node, pick, chosen int) (equal []int) {
	moves := t.graph.Moves(node)
	scorer := &t.scorers[0]
	options, stride := len(moves), 1 // stride is how many moves in a row have the same option
	if picks := t.graph.Picks(node); len(picks) > 0 {
		scorer = &t.scorers[min(int(picks[pick].Player), len(t.scorers)-1)]
		options = int(picks[pick].Options)
		for _, later := range picks[pick+1:] {
			stride *= int(later.Options)
		}
	}
	differs := make([]bool, options)
	for move, to := range moves {
		option := move / stride % options
		wanted := scorer.value(moves[move+(chosen-option)*stride])
		if math.Abs(scorer.value(to)-wanted) > tieTolerance*(math.Abs(wanted)+scorer.scale) {
			differs[option] = true
		}
	}
	for option := range options {
		if !differs[option] {
			equal = append(equal, option)
		}
	}
	return equal
}
