package cfr

import (
	"math"
	"slices"
)

// A learner runs discounted CFR (Brown and Sandholm, 2019) on one subgame. Iteration t multiplies positive regrets
// by t^1.5 / (t^1.5 + 1) and negative ones by 1/2, and has the weight t^4 in the average strategy.
type learner struct {
	*Game
	// predicts makes it predictive CFR+ (Farina, Kroer and Sandholm, 2021): regrets stop at 0, and the latest ones are
	// expected again. Positive regrets are still discounted, with t^2 in place of t^1.5.
	predicts   bool
	iterations int

	// These are laid out like Game.chances.
	current    []float64 // the latest strategies
	sums       []float64 // the weighted sum of all strategies so far
	regrets    []float64
	newRegrets []float64 // from the latest iteration

	reach, values []float64 // by node
	setReach      []float64 // by information set
}

func newLearner(g *Game, predicts bool) *learner {
	return &learner{
		Game:       g,
		predicts:   predicts,
		current:    slices.Clone(g.chances),
		sums:       make([]float64, len(g.chances)),
		regrets:    make([]float64, len(g.chances)),
		newRegrets: make([]float64, len(g.chances)),
		reach:      make([]float64, len(g.nodes)),
		values:     slices.Clone(g.payoffs),
		setReach:   make([]float64, len(g.sets)),
	}
}

// iterate updates each player's strategy in turn.
func (l *learner) iterate() {
	l.iterations++
	t := float64(l.iterations)
	power := float64(t * math.Sqrt(t)) // unlike math.Pow, this is the same on every processor
	if l.predicts {
		power = float64(t * t)
	}
	discount := power / (power + 1)
	weight := t * t * t * t
	for player := range int8(2) {
		l.findReach(player, l.current, l.reach)
		l.findRegrets(player)
		for i := range l.sets {
			set := &l.sets[i]
			switch {
			case set.player == player:
				l.matchRegrets(set, discount)
			case l.setReach[i] > 0:
				// One player's counterfactual reach is the other's own reach, which is the weight in the average.
				l.addToAverage(set, weight*l.setReach[i])
			}
			l.setReach[i] = 0
		}
	}
}

// findRegrets adds up how much better each of the player's options does than the current strategy.
func (l *learner) findRegrets(player int8) {
	for i, n := range l.nodes {
		reach := l.reach[i]
		if reach == 0 || n.owner == ending {
			continue // the old value of a node that is not reached is only ever multiplied by 0
		}
		value := l.mean(n, l.current, l.values)
		l.values[i] = value
		if n.owner == player {
			weight := signs[player] * reach
			regrets := n.of(l.newRegrets)
			for move, to := range l.movesOf(n) {
				regrets[move] += float64(weight * (l.values[to] - value))
			}
		} else if n.owner != roll {
			l.setReach[n.set] += reach
		}
	}
}

// matchRegrets makes the probability of each option proportional to its positive regret.
func (l *learner) matchRegrets(set *infoSet, discount float64) {
	strategy, regrets, newRegrets := set.of(l.current), set.of(l.regrets), set.of(l.newRegrets)
	var total float64
	for i, latest := range newRegrets {
		regret := regrets[i] + latest
		switch {
		case regret > 0:
			regret = float64(regret * discount)
		case l.predicts:
			regret = 0
		default:
			regret = float64(regret / 2)
		}
		regrets[i] = regret
		if l.predicts {
			regret += latest
		}
		newRegrets[i] = max(regret, 0)
		total += newRegrets[i]
	}
	for i, positive := range newRegrets {
		if total > 0 {
			strategy[i] = positive / total
		}
		newRegrets[i] = 0
	}
}

func (l *learner) addToAverage(set *infoSet, weight float64) {
	sums := set.of(l.sums)
	for i, chance := range set.of(l.current) {
		sums[i] += float64(weight * chance)
	}
}

// average returns the average strategies, without the options whose probability is below minChance.
func (l *learner) average(minChance float64) []float64 {
	chances := slices.Clone(l.current)
	for i := range l.sets {
		set := &l.sets[i]
		strategy := set.of(chances)
		if slices.Max(set.of(l.sums)) > 0 {
			copy(strategy, set.of(l.sums))
			normalise(strategy)
		}
		dropRare(strategy, minChance)
	}
	return chances
}

func dropRare(strategy []float64, minChance float64) {
	minChance = min(minChance, slices.Max(strategy))
	for i, chance := range strategy {
		if chance < minChance {
			strategy[i] = 0
		}
	}
	normalise(strategy)
}

func normalise(weights []float64) {
	var total float64
	for _, weight := range weights {
		total += weight
	}
	for i := range weights {
		weights[i] /= total
	}
}
