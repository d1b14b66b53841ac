package cfr

// A responder finds one player's best response to the other's strategy in a subgame.
//
// It picks the best option in each information set, given the best options in all later ones. That is exact if
// the player's own earlier moves do not change the odds between the members of a set, as with perfect recall.
type responder struct {
	*Game
	player int8
	// origins gives the node of the subgame that each node stands for. It is nil if Game is the subgame itself,
	// and not a copy from withRecall.
	origins []int32

	// For one call of respond.
	strategies []float64
	endings    []float64

	reach, values []float64 // by node
	hasValue      []bool    // by node
	choices       []int32   // by information set: the best option plus 1, or 0 if it is not known yet
}

func newResponder(g *Game, player int8, origins []int32) *responder {
	return &responder{
		Game:     g,
		player:   player,
		origins:  origins,
		reach:    make([]float64, len(g.nodes)),
		values:   make([]float64, len(g.nodes)),
		hasValue: make([]bool, len(g.nodes)),
		choices:  make([]int32, len(g.sets)),
	}
}

// respond returns the expected payoff of the best response. The strategies are laid out like the subgame's chances,
// and the payoffs of its endings are given by node.
func (r *responder) respond(strategies, endings []float64) float64 {
	r.strategies = strategies
	r.endings = endings
	r.findReach(r.player, strategies, r.reach)
	clear(r.hasValue)
	clear(r.choices)
	return r.value(r.start())
}

func (r *responder) value(at int32) (value float64) {
	if r.hasValue[at] {
		return r.values[at]
	}
	switch n := r.nodes[at]; {
	case n.owner == ending && r.origins != nil:
		value = r.endings[r.origins[at]]
	case n.owner == ending:
		value = r.endings[at]
	case n.owner == r.player:
		value = r.value(r.movesOf(n)[r.bestOption(n.set)])
	default:
		for move, chance := range n.of(r.strategies) {
			if chance > 0 {
				value += float64(chance * r.value(r.movesOf(n)[move]))
			}
		}
	}
	r.values[at] = value
	r.hasValue[at] = true
	return value
}

func (r *responder) bestOption(set int32) int32 {
	if r.choices[set] == 0 {
		var bestOption int32
		var bestGain float64
		for option := range r.sets[set].options {
			if gain := r.gain(set, option); option == 0 || gain > bestGain {
				bestOption, bestGain = option, gain
			}
		}
		r.choices[set] = bestOption + 1
	}
	return r.choices[set] - 1
}

// gain returns the counterfactual value of an option to the player.
func (r *responder) gain(set, option int32) float64 {
	var sum float64
	for _, member := range r.sets[set].members {
		if reach := r.reach[member]; reach > 0 {
			sum += float64(reach * r.value(r.movesOf(r.nodes[member])[option]))
		}
	}
	return signs[r.player] * sum
}
