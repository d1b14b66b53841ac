package solver

import (
	"context"
	"math"
	"slices"
)

// maxPolicyIterations limits the rounds of policy iteration in a loop where that is not certain to converge.
const maxPolicyIterations = 100

// An inductor finds a subgame perfect equilibrium of players who take turns, by backward induction.
type inductor struct {
	*Graph
	*workBudget
	policy *Policy
	// scorers evaluate the policy for each player's score. They share its Choices, and have their own Values.
	scorers []optimiser
	// keepsTies is set while a player stays with their earlier choice unless another is better.
	// Otherwise they take the first of equal options.
	keepsTies bool
}

func (g *Graph) solveByInduction(ctx context.Context, scores []int) (*Equilibrium, error) {
	in := inductor{Graph: g, workBudget: g.newBudget(ctx, bestPlayTask)}
	in.policy = &Policy{Choices: make([]int32, len(g.nodes))}
	for _, metric := range scores {
		policy := &Policy{Choices: in.policy.Choices, Values: make([]float64, len(g.nodes))}
		scorer := optimiser{Graph: g, policy: policy, metric: metric, scale: g.cancellingScale(metric)}
		in.scorers = append(in.scorers, scorer)
	}
	for component := range g.components().Backward() {
		if !isLoop(component, g.Moves(component[0])) {
			in.update(component[0])
		} else if err := in.solveLoop(component); err != nil {
			return nil, err
		}
		in.finish(component)
	}

	e := &Equilibrium{Method: BackwardInduction, Policy: in.policy, scores: make([]float64, len(g.picks))}
	for node := range Node(len(g.nodes)) {
		if start, end := g.pickRange(node); start < end {
			e.scores[start] = in.scorers[g.picks[start].Player].value(node)
		}
	}
	return e, nil
}

// cancellingScale returns the size of the gains and losses in a metric that can cancel out. See optimiser.scale.
func (g *Graph) cancellingScale(metric int) float64 {
	var lowest, highest float64
	for _, metrics := range g.endings {
		lowest = min(lowest, metrics[metric])
		highest = max(highest, metrics[metric])
	}
	return min(-lowest, highest)
}

// update makes the best choice at a node and updates its values. It reports whether they have all converged.
func (in *inductor) update(node Node) (converged bool) {
	converged = !in.choose(node)
	for i := range in.scorers {
		if !in.scorers[i].updateValue(node) {
			converged = false
		}
	}
	return converged
}

// choose makes the best choice at a node, and reports whether that is a change. It ignores rolls.
func (in *inductor) choose(node Node) (switched bool) {
	picks := in.Picks(node)
	if len(picks) == 0 {
		return false
	}
	scorer := &in.scorers[picks[0].Player]
	moves := in.Moves(node)
	old := in.policy.Choices[node]
	var choice int32
	if in.keepsTies {
		choice = old
	}
	for i, to := range moves {
		best := scorer.value(moves[choice])
		if scorer.value(to)-best > minImprovement*(math.Abs(best)+scorer.scale) {
			choice = int32(i)
		}
	}
	in.policy.Choices[node] = choice
	return choice != old
}

// solveLoop iterates until no player wants to change a choice. With more than two players, or scores without
// a constant sum, such choices may not exist.
//
// An option that stalls can be equal to one that wins, and taking it for ever would win nothing.
// So if the first of equal options does not converge, the loop is solved again with keepsTies.
func (in *inductor) solveLoop(loop []Node) error {
	defer func() { in.keepsTies = false }()
	for _, in.keepsTies = range []bool{false, true} {
		for _, node := range loop {
			in.policy.Choices[node] = 0
			for _, scorer := range in.scorers {
				scorer.policy.Values[node] = 0
			}
		}
		if solved, err := in.iterate(loop); solved || err != nil {
			return err
		}
	}
	node, _ := in.decisionIn(loop)
	return &Refusal{NoConvergence, node}
}

// iterate runs value iteration on a loop, and then policy iteration if that is slow or leaves the game stalled.
func (in *inductor) iterate(loop []Node) (solved bool, err error) {
	for range sweepsBeforeElimination {
		converged := true
		for _, node := range slices.Backward(loop) {
			converged = in.update(node) && converged
		}
		if err := in.spend(in.moveCount(loop) * len(in.scorers)); err != nil {
			return false, err
		}
		if converged {
			if in.alwaysLeaves(loop, in.policy) {
				return true, nil
			}
			break
		}
	}
	for range maxPolicyIterations {
		acyclic, err := in.eliminate(in.Graph, loop, in.policy)
		if acyclic == nil {
			return false, err
		}
		for i := range in.scorers {
			in.scorers[i].evaluatePolicy(acyclic)
		}
		// Players who all switch at once tend to go round in circles, so each switch is seen by the next.
		switched := false
		for _, node := range slices.Backward(loop) {
			if in.choose(node) {
				switched = true
				in.update(node)
			}
		}
		if !switched {
			return true, nil
		}
		if err := in.spend(100 * len(loop)); err != nil {
			return false, err
		}
	}
	return false, nil
}

// alwaysLeaves reports whether a policy leads out of a loop from every member.
func (g *Graph) alwaysLeaves(loop []Node, policy *Policy) bool {
	trapped := make(map[Node]bool, len(loop))
	for _, node := range loop {
		trapped[node] = true
	}
	sources := map[Node][]Node{}
	var leaving []Node
	for _, node := range loop {
		moves, _ := g.transitions(node, policy)
		for _, to := range moves {
			if trapped[to] {
				sources[to] = append(sources[to], node)
			} else {
				leaving = append(leaving, node)
			}
		}
	}
	for i := 0; i < len(leaving); i++ {
		if node := leaving[i]; trapped[node] {
			delete(trapped, node)
			leaving = append(leaving, sources[node]...)
		}
	}
	return len(trapped) == 0
}
