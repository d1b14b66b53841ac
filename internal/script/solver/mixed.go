package solver

import "slices"

// mixed is the Policy.Choices of a node at which the policy picks a move at random.
const mixed = -1

// mixes reports whether a policy, which may be nil, picks at random anywhere.
func (p *Policy) mixes() bool {
	return p != nil && p.mixedMoves != nil && slices.Contains(p.Choices, mixed)
}

// setStrategies sets a policy at a node, given the probability of each option of each of the node's picks.
func (g *Graph) setStrategies(policy *Policy, node Node, strategies ...[]float64) {
	chances := certain
	for _, strategy := range strategies {
		joint := make([]float64, 0, len(chances)*len(strategy))
		for _, earlier := range chances {
			for _, chance := range strategy {
				joint = append(joint, earlier*chance)
			}
		}
		chances = joint
	}
	likeliest := slices.Index(chances, slices.Max(chances))
	if chances[likeliest] == 1 {
		policy.Choices[node] = int32(likeliest)
		return
	}

	if policy.mixedMoves == nil {
		policy.mixedMoves = make([]Node, len(g.moves))
		policy.mixedChances = make([]float64, len(g.moves))
	}
	policy.Choices[node] = mixed
	moves, stored := g.transitions(node, policy)
	copy(stored, chances)
	copy(moves, g.Moves(node))
	for move, chance := range chances {
		if chance == 0 {
			moves[move] = moves[likeliest] // a move that is never made must not look like a way out of a loop
		}
	}
}

// Strategy returns the probability of each option of one of a node's picks, under a policy.
func (g *Graph) Strategy(policy *Policy, node Node, pick int) []float64 {
	picks := g.Picks(node)
	strategy := make([]float64, picks[pick].Options)
	stride := 1 // how many moves in a row have the same option
	for _, later := range picks[pick+1:] {
		stride *= int(later.Options)
	}
	if choice := policy.Choices[node]; choice != mixed {
		strategy[int(choice)/stride%len(strategy)] = 1
		return strategy
	}
	_, chances := g.transitions(node, policy)
	for move, chance := range chances {
		strategy[move/stride%len(strategy)] += chance
	}
	return strategy
}
