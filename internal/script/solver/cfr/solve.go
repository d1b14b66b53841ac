package cfr

import (
	"context"
	"math"
	"slices"
)

const (
	// maxIterations stops a small game whose goal is below the rounding errors.
	maxIterations = 1_000_000
	// trialIterations is how long both kinds of CFR run. The one that is ahead then goes on alone.
	// Neither is always better: predictive CFR+ can be fifty times as fast, but takes twice as long for poker.
	trialIterations = 100
	// minStalledIterations is how long CFR is given if a player forgets. After that it must keep improving.
	minStalledIterations = 1000
	// tieTolerance is the difference, relative to the largest payoff, below which two options are equal.
	tieTolerance = 1e-12
)

// Options say when to stop.
type Options struct {
	Goal     float64            // the exploitability to reach
	MaxWork  int64              // iterations times the game's moves
	Progress func(done float64) // receives an estimate from 0 to 1
}

// A Result describes the strategies that [Game.Solve] has found.
type Result struct {
	// Exploitability is the mean of what the two players could gain by a best response. A player who forgets is given
	// perfect recall for that response. If the game is too large for that, Exploitability is NaN.
	Exploitability float64
	Iterations     int         // the most that any subgame took
	StoppedAtLimit bool        // if not, more work would give the same result
	Forgetting     *Forgetting // nil if neither player forgets anything that can matter
	// SetValues is the expected payoff in each information set, for a player who knows both strategies.
	SetValues []float64
}

// A gameSolver solves a game from its endings back to its start.
type gameSolver struct {
	*partition
	Result
	ctx           context.Context
	progress      func(done float64)
	goal          float64
	subgameGoal   float64 // for the exploitability that one subgame adds
	maxIterations int
	tie           float64
	solvedMoves   int

	values    []float64    // by node: the expected payoff
	responses [2][]float64 // by player and node: the expected payoff if that player switches to a best response
}

// Solve approximates an equilibrium of the game that begins at start. [Game.Strategy] then returns it.
// Missing the goal is not an error.
func (g *Game) Solve(ctx context.Context, start int32, options Options) (Result, error) {
	s := &gameSolver{
		partition:     newPartition(g, start),
		Result:        Result{SetValues: make([]float64, len(g.sets))},
		ctx:           ctx,
		progress:      options.Progress,
		goal:          options.Goal,
		maxIterations: int(max(min(options.MaxWork/int64(len(g.moves)+1), maxIterations), 1)),
		tie:           tieTolerance * max(slices.Max(g.payoffs), -slices.Min(g.payoffs)),
		values:        slices.Clone(g.payoffs),
		responses:     [2][]float64{slices.Clone(g.payoffs), slices.Clone(g.payoffs)},
	}
	// A player's gains add up along a path, and in each subgame that player may gain twice the exploitability.
	s.subgameGoal = s.goal / float64(2*s.depth())
	for at := range start + 1 {
		if s.startsSubgame(at) {
			if err := s.solveSubgame(at, at == start); err != nil {
				return Result{}, err
			}
		} else if g.nodes[at].owner != ending && s.isReachable(at) && !s.hidden[at] {
			s.solveOpenNode(at)
		}
	}
	s.Exploitability = exploitability(s.responses[0][start], s.responses[1][start])
	return s.Result, nil
}

// exploitability returns the mean gain, given the payoff when each player in turn switches to a best response.
func exploitability(first, second float64) float64 { return max((first-second)/2, 0) }

// solveOpenNode applies backward induction to a node at which nothing is hidden.
func (s *gameSolver) solveOpenNode(at int32) {
	n := s.nodes[at]
	moves := s.movesOf(n)
	s.solvedMoves += len(moves)
	if n.isDecision() {
		best := 0
		for option, to := range moves {
			if float64(signs[n.owner]*(s.values[to]-s.values[moves[best]])) > s.tie {
				best = option
			}
		}
		clear(n.of(s.chances))
		n.of(s.chances)[best] = 1
		s.SetValues[n.set] = s.values[moves[best]]
	}
	s.values[at] = s.mean(n, s.chances, s.values)
	for player, responses := range s.responses {
		responses[at] = s.mean(n, s.chances, responses)
		if int(n.owner) == player {
			for _, to := range moves {
				responses[at] = signs[player] * max(signs[player]*responses[at], signs[player]*responses[to])
			}
		}
	}
}

func (s *gameSolver) solveSubgame(start int32, isFirst bool) error {
	sub := s.subgame(start, s.values)
	responses := [2][]float64{sub.gather(s.responses[0]), sub.gather(s.responses[1])}
	j := judge{endings: [2][]float64{sub.payoffs, sub.payoffs}, goal: s.subgameGoal}
	// The first subgame can measure the whole game's exploitability, and so use all that the others leave of the goal.
	if isFirst && s.Forgetting == nil {
		j = judge{endings: responses, goal: s.goal}
	}
	for player := range int8(2) {
		if example := sub.findForgetting(player); example != nil {
			s.noteForgetting(sub, *example)
			j.forgets = true
			j.responders[player] = sub.withRecall(player)
		} else {
			j.responders[player] = newResponder(&sub.Game, player, nil)
		}
	}
	strategies, err := s.learn(&sub.Game, j)
	if err != nil {
		return err
	}
	s.solvedMoves += len(sub.moves)

	for player, r := range j.responders {
		s.responses[player][start] = math.NaN()
		if r != nil {
			s.responses[player][start] = r.respond(strategies, responses[player])
		}
	}
	values := slices.Clone(sub.payoffs)
	for at, n := range sub.nodes {
		if n.owner != ending {
			values[at] = sub.mean(n, strategies, values)
		}
	}
	s.values[start] = values[sub.start()]
	for i, value := range sub.setValues(strategies, values) {
		copy(s.Strategy(sub.setOrigins[i]), sub.sets[i].of(strategies))
		s.SetValues[sub.setOrigins[i]] = value
	}
	return nil
}

// noteForgetting records an example from a subgame. Subgames nearer the start come later, and replace it.
func (s *gameSolver) noteForgetting(sub *subgame, example Forgetting) {
	example.Set = sub.setOrigins[example.Set]
	for i, move := range example.After {
		if move != NoMove {
			example.After[i].Set = sub.setOrigins[move.Set]
		}
	}
	s.Forgetting = &example
}

// setValues averages the values of each information set's members, by how likely its player finds them.
func (g *Game) setValues(strategies, values []float64) []float64 {
	var reach [2][]float64
	for player := range int8(2) {
		reach[player] = make([]float64, len(g.nodes))
		g.findReach(player, strategies, reach[player])
	}
	means := make([]float64, len(g.sets))
	for i, set := range g.sets {
		var total float64
		for _, member := range set.members {
			weight := reach[set.player][member] + 1e-200 // in a set that is never reached, all members count equally
			means[i] += float64(weight * values[member])
			total += weight
		}
		means[i] /= total
	}
	return means
}

// A judge measures the exploitability of strategies within one subgame.
type judge struct {
	responders [2]*responder // nil for a player whose best response is too large to find
	endings    [2][]float64  // the payoffs for each best response
	goal       float64
	forgets    bool
}

func (j judge) measure(strategies []float64) candidate {
	if slices.Contains(j.responders[:], nil) {
		return candidate{strategies, math.NaN()}
	}
	first := j.responders[0].respond(strategies, j.endings[0])
	second := j.responders[1].respond(strategies, j.endings[1])
	return candidate{strategies, exploitability(first, second)}
}

// A candidate is a strategy for both players, laid out like Game.chances, with its exploitability.
type candidate struct {
	strategies     []float64
	exploitability float64
}

// bestOf returns the best strategies that a learner has now, or the first that reach the goal.
// CFR's guarantee is for the average, but the average without its rarest options, or the latest strategy, is often
// better and easier to read.
func (j judge) bestOf(l *learner) candidate {
	best := j.measure(l.average(1e-3))
	for _, strategies := range [][]float64{l.average(1e-7), slices.Clone(l.current)} {
		if best.exploitability > j.goal {
			best = better(best, j.measure(strategies))
		}
	}
	return best
}

// better returns the less exploitable candidate. If that cannot be measured, it returns the newer one.
func better(old, newer candidate) candidate {
	if old.strategies != nil && old.exploitability <= newer.exploitability {
		return old
	}
	return newer
}

// learn runs CFR on a subgame until it reaches the goal or a limit, and returns the best strategies that it saw.
func (s *gameSolver) learn(sub *Game, j judge) ([]float64, error) {
	learners := []*learner{newLearner(sub, true), newLearner(sub, false)}
	var first, best candidate
	improvedAt := 0
	// A measurement costs a few iterations, so it is made less and less often.
	for iterations := 10; ; iterations += 10 + iterations/8 {
		var latest candidate
		var leader *learner
		for _, l := range learners {
			for l.iterations < iterations {
				if err := s.ctx.Err(); err != nil {
					return nil, err
				}
				l.iterate()
			}
			if c := j.bestOf(l); leader == nil || !(latest.exploitability <= c.exploitability) {
				latest, leader = c, l
			}
		}
		if iterations >= trialIterations {
			learners = []*learner{leader}
		}
		if first.strategies == nil {
			first = latest
		}
		if latest.exploitability < 0.9*best.exploitability {
			improvedAt = iterations
		}
		best = better(best, latest)
		s.Iterations = max(s.Iterations, iterations)

		stalled := j.forgets && iterations >= max(minStalledIterations, 4*improvedAt)
		if best.exploitability <= j.goal || stalled {
			return best.strategies, nil
		}
		if iterations >= s.maxIterations {
			s.StoppedAtLimit = true
			return best.strategies, nil
		}
		start := first.exploitability
		s.reportProgress(sub, iterations, math.Log(start/best.exploitability)/math.Log(start/j.goal))
	}
}

// reportProgress takes the share of the way to the goal that a subgame has come, which may be NaN.
func (s *gameSolver) reportProgress(sub *Game, iterations int, share float64) {
	done := float64(iterations) / float64(s.maxIterations)
	if share > done {
		done = share
	}
	s.progress((float64(s.solvedMoves) + float64(done*float64(len(sub.moves)))) / float64(len(s.moves)))
}
