package play

import "math"

const (
	// uctExploration is the weight of exploration in UCT, for scores that range from 0 to 1.
	uctExploration = 1.0
	// regretExploration is the share of simultaneous moves that are selected at random.
	regretExploration = 0.2
)

// selectMove selects the move that a simulation takes from a node.
func (m *MCTS) selectMove(index int) step {
	n := &m.nodeList[index]
	edges := m.edgesOf(n)
	if n.knowledge == Simultaneous {
		weights := m.weightsOf(edges)
		for i, weight := range weights {
			weights[i] = float64((1-regretExploration)*weight) + regretExploration/float64(len(edges))
		}
		move := pickWeighted(weights, m.random)
		return step{node: index, move: move, probability: weights[move]}
	}
	if n.visits < n.moves {
		return step{node: index, move: m.untriedMove(edges, n.moves-n.visits)}
	}
	return step{node: index, move: m.highestBound(n, index == 0)}
}

// untriedMove returns a random one of the moves that have no visits.
func (m *MCTS) untriedMove(edges []edge, untried int) (move int) {
	for skip := m.random.IntN(untried); edges[move].visits > 0 || skip > 0; move++ {
		if edges[move].visits == 0 {
			skip--
		}
	}
	return move
}

// highestBound returns the move with the highest upper confidence bound (UCT; Kocsis and Szepesvári, 2006).
// A proved move has its exact score as its bound. At the root it is skipped, since nothing more can be learnt about it.
func (m *MCTS) highestBound(n *node, isRoot bool) (best int) {
	scoreRange := m.highest[n.player] - m.lowest[n.player]
	if scoreRange == 0 {
		scoreRange = 1 // all scores have been equal, so any weight selects the least visited move
	}
	weight := uctExploration * scoreRange * math.Sqrt(approximateLog(n.visits))
	bestBound := math.Inf(-1)
	edges := m.edgesOf(n)
	for move := range edges {
		e := &edges[move]
		bound := e.mean() + weight/math.Sqrt(float64(e.visits))
		if e.proved != nil {
			if isRoot {
				continue
			}
			bound = e.proved[n.player]
		}
		if bound > bestBound {
			best, bestBound = move, bound
		}
	}
	return best
}

// approximateLog returns the natural logarithm to within 0.06. Unlike math.Log, it is the same on every processor.
func approximateLog(n int) float64 {
	fraction, exponent := math.Frexp(float64(n))
	return float64(math.Ln2 * (float64(exponent-2) + float64(2*fraction)))
}

// weightsOf returns the current strategy of regret matching: each move's share of the positive regret.
// The result is valid until the next call.
func (m *MCTS) weightsOf(edges []edge) []float64 {
	var total float64
	for i := range edges {
		total += max(edges[i].regret, 0)
	}
	m.weights = m.weights[:0]
	for i := range edges {
		weight := 1 / float64(len(edges))
		if total > 0 {
			weight = max(edges[i].regret, 0) / total
		}
		m.weights = append(m.weights, weight)
	}
	return m.weights
}

// updateRegrets adds one result to a simultaneous move's regrets (Lanctot, Lisý and Winands, 2013).
// Only one move was played, so each move's score is estimated by its mean so far, and the played move's estimate is
// corrected by importance sampling. Later visits count for more in the average strategy, which is the one that is played.
func updateRegrets(edges []edge, played step, score float64, strategy []float64, visits int) {
	estimate := func(move int) float64 {
		mean := edges[move].mean()
		if edges[move].visits == 0 {
			mean = score
		}
		if move == played.move {
			return mean + (score-mean)/played.probability
		}
		return mean
	}
	var expected float64
	for move, probability := range strategy {
		expected += float64(probability * estimate(move))
	}
	for move, probability := range strategy {
		edges[move].regret += estimate(move) - expected
		edges[move].strategySum += float64(probability * float64(visits+1))
	}
}
