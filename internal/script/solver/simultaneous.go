package solver

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/mathx/matrixgame"
)

// maxSimplexOptions is how many options both players can have before CFR is faster than the simplex method.
const maxSimplexOptions = 100

// errLargeMatrix means that CFR should solve the game instead.
var errLargeMatrix = errors.New("a matrix game is too large for the simplex method")

// A matrixOptimiser solves a zero-sum game in which both players can pick at once, by solving a matrix game at each
// such node. In a loop it repeats that until the values converge (Shapley, 1953).
type matrixOptimiser struct {
	optimiser
	// minGain is what a new strategy must add to the payoff that a player can guarantee, before they switch to it.
	// As in improveChoice, this keeps them from switching to a strategy that stalls.
	minGain float64
	// minChance is the lowest probability that a strategy may have. If a way out of a loop were taken more rarely,
	// its effect would be lost in the rounding errors.
	minChance float64
}

func (z *zeroSumGame) solveMatrixGames(ctx context.Context) (best *Equilibrium, err error) {
	_, repeats := z.findRepeatingDecision()
	_, isLarge := z.findDecision(func(picks []Pick) bool {
		return len(picks) == 2 && min(picks[0].Options, picks[1].Options) > maxSimplexOptions
	})
	if isLarge && !repeats {
		return nil, errLargeMatrix
	}
	// A small minGain is more accurate, but the simplex method's rounding errors can exceed it.
	for _, minGain := range []float64{1e-12, 1e-8} {
		m := matrixOptimiser{
			optimiser: optimiser{Graph: z.withSides(), policy: z.newPolicy(), scale: z.scale},
			minGain:   minGain * z.scale,
		}
		m.workBudget = z.newBudget(ctx, bestPlayTask)
		if repeats {
			m.minChance = 1e-6
		}
		switch err := m.optimise(); {
		case errors.Is(err, matrixgame.ErrRounding) && !repeats:
			return nil, errLargeMatrix
		case errors.Is(err, matrixgame.ErrRounding):
			return nil, z.refuseIfStalled(errStalls)
		case err != nil:
			return nil, err
		}
		e := z.equilibrium(MatrixGames, m.policy)
		if e.Exploitability, err = z.exploitability(ctx, m.policy); err != nil {
			return nil, z.refuseIfStalled(err)
		}
		if best == nil || e.Exploitability < best.Exploitability {
			best = e
		}
		if !repeats || e.Exploitability <= 1e-10*z.scale {
			break
		}
	}
	return best, nil
}

func (m *matrixOptimiser) optimise() error {
	for component := range m.components().Backward() {
		var err error
		if isLoop(component, m.Moves(component[0])) {
			err = m.optimiseLoop(component)
		} else {
			_, err = m.sweep(component, true)
		}
		if err != nil {
			return err
		}
		m.finish(component)
	}
	return nil
}

// optimiseLoop sweeps a loop. If that converges slowly, it also evaluates the policy exactly after each sweep
// (Pollatschek and Avi-Itzhak, 1969). Neither is certain to converge, so the caller measures the result.
func (m *matrixOptimiser) optimiseLoop(loop []Node) error {
	for sweeps := range sweepsBeforeElimination + maxPolicyIterations {
		if converged, err := m.sweep(loop, sweeps == 0); converged || err != nil {
			return err
		}
		if sweeps >= sweepsBeforeElimination {
			acyclic, err := m.eliminate(m.Graph, loop, m.policy)
			if acyclic == nil {
				return err
			}
			m.evaluatePolicy(acyclic)
		}
	}
	return nil
}

// sweep updates some nodes, and reports whether their values have converged.
func (m *matrixOptimiser) sweep(nodes []Node, isFirst bool) (converged bool, err error) {
	converged = true
	for _, node := range slices.Backward(nodes) {
		if len(m.Picks(node)) < 2 {
			converged = m.updateValue(node) && converged
			continue
		}
		old := m.policy.Values[node]
		if err := m.solveMatrix(node, isFirst); err != nil {
			return false, err
		}
		converged = converged && math.Abs(m.policy.Values[node]-old) <= convergenceTolerance*m.scale
	}
	return converged, m.spend(m.moveCount(nodes))
}

func (m *matrixOptimiser) solveMatrix(node Node, isFirst bool) error {
	var all []float64
	for _, to := range m.Moves(node) {
		all = append(all, m.value(to))
	}
	columns := int(m.Picks(node)[1].Options)
	payoffs := slices.Collect(slices.Chunk(all, columns))
	solution, err := matrixgame.Solve(m.ctx, payoffs)
	if err != nil {
		return err
	}
	strategies := [][]float64{m.normalised(solution.Rows), m.normalised(solution.Columns)}
	if !isFirst {
		rows, columns := m.Strategy(m.policy, node, 0), m.Strategy(m.policy, node, 1)
		lowest, highest := guarantees(payoffs, rows, columns)
		newLowest, newHighest := guarantees(payoffs, strategies[0], strategies[1])
		if lowest >= newLowest-m.minGain {
			strategies[0] = rows
		}
		if highest <= newHighest+m.minGain {
			strategies[1] = columns
		}
	}
	m.setStrategies(m.policy, node, strategies...)
	m.policy.Values[node] = solution.Value
	const overhead = 300 // of the allocations
	return m.spend(overhead + len(all)*(len(payoffs)+columns))
}

// guarantees returns the lowest payoff that the row player's strategy allows, and the highest that the other's does.
func guarantees(payoffs [][]float64, rows, columns []float64) (lowest, highest float64) {
	byRow, byColumn := make([]float64, len(rows)), make([]float64, len(columns))
	for r, row := range payoffs {
		for c, payoff := range row {
			byRow[r] += float64(columns[c] * payoff)
			byColumn[c] += float64(rows[r] * payoff)
		}
	}
	return slices.Min(byColumn), slices.Max(byRow)
}

// normalised makes rounded probabilities add up to 1, so that no probability is lost in a loop.
func (m *matrixOptimiser) normalised(chances []float64) []float64 {
	var total float64
	for i, chance := range chances {
		if chance < m.minChance {
			chances[i] = 0
		}
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

// exploitability returns the mean of what the two players could gain by a best response to a policy.
func (z *zeroSumGame) exploitability(ctx context.Context, policy *Policy) (float64, error) {
	var payoffs [2]float64
	for player := range int32(2) {
		response, err := z.against(policy, player).minimax(ctx, 0, z.scale)
		if err != nil {
			return 0, err
		}
		payoffs[player] = response.Values[0]
	}
	return max((payoffs[0]-payoffs[1])/2, 0), nil
}

// against returns the game that is left for one player, in which the other's decisions are rolls that follow a policy.
func (z *zeroSumGame) against(policy *Policy, player int32) *Graph {
	g := &Graph{MaxWork: z.MaxWork, nodes: make([]nodeInfo, len(z.nodes)), odds: slices.Clone(z.odds), endings: z.endings}
	define := func(node Node, kind int32, moves []Node) {
		g.define(node, len(moves), kind)
		copy(g.Moves(node), moves)
	}
	// addOdds returns the kind of a roll that follows a strategy, and the options that are its outcomes.
	addOdds := func(strategy []float64) (kind int32, options []int) {
		var o Odds
		for option, chance := range strategy {
			if chance > 0 {
				o.chances = append(o.chances, chance)
				options = append(options, option)
			}
		}
		g.odds = append(g.odds, &o)
		return int32(len(g.odds) - 1), options
	}
	sure, _ := addOdds(certain)

	for node := range Node(len(z.nodes)) {
		picks, moves := z.Picks(node), z.Moves(node)
		switch {
		case len(picks) == 0:
			define(node, z.nodes[node].kind, moves)
		case len(picks) == 1 && picks[0].Player == player:
			define(node, sideOf(player), moves)
		case len(picks) == 1:
			define(node, sure, moves[policy.Choices[node]:][:1])
		default:
			kind, theirOptions := addOdds(z.Strategy(policy, node, int(1-player)))
			strides := [2]int{int(picks[1].Options), 1}
			rolls := make([]Node, picks[player].Options)
			for own := range rolls {
				var outcomes []Node
				for _, theirs := range theirOptions {
					outcomes = append(outcomes, moves[own*strides[player]+theirs*strides[1-player]])
				}
				rolls[own] = g.AddNode()
				define(rolls[own], kind, outcomes)
			}
			define(node, sideOf(player), rolls)
		}
	}
	return g
}
