package solver

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/mathx/scc"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Method is a way to find the best play.
type Method string

// The methods that [Graph.FindEquilibrium] chooses between.
const (
	Minimax           Method = "minimax"            // one player, or two with a constant sum, taking turns
	BackwardInduction Method = "backward_induction" // any other players taking turns
	MatrixGames       Method = "matrix_games"       // two players with a constant sum, picking at once
	CFR               Method = "cfr"                // two players with a constant sum, and secrets
)

// Settings tell [Graph.FindEquilibrium] what to solve, and how hard to try.
type Settings struct {
	Scores     []int   // by player: the index of the metric that the player maximises
	Goal       float64 // the exploitability at which CFR stops
	MaxCFRWork int64   // iterations times the graph's moves
}

// An Equilibrium is the best play of players who each have their own score.
// It has a strategy at every decision, including those that best play never reaches.
type Equilibrium struct {
	Method Method
	Policy *Policy // its Values are for the solver's own use; see [Graph.ExpectedScore]

	// Exploitability is the mean of what the players could gain by a best response. It is 0 for the methods that never
	// mix. See [cfr.Result] for its meaning if a player forgets, when it may also be NaN.
	Exploitability float64
	Iterations     int         // of CFR
	StoppedAtLimit bool        // MaxCFRWork has affected the result
	Forgetting     *Forgetting // nil unless CFR finds imperfect recall

	scores []float64 // laid out like Graph.picks: the expected score of the player who picks
}

// ExpectedScore returns the score that a player expects at one of a node's picks, given what they know there.
func (g *Graph) ExpectedScore(e *Equilibrium, node Node, pick int) float64 {
	start, _ := g.pickRange(node)
	return e.scores[int(start)+pick]
}

// A Refusal says why no method can solve a game. It matches lab.ErrTooLarge, so that callers sample the game instead.
type Refusal struct {
	Reason Reason
	Node   Node // a decision that shows the reason
}

// A Reason is a kind of game that cannot be solved.
type Reason string

// The reasons for a [Refusal].
const (
	SecretsAmongMany      Reason = "secrets among more than two players"
	SecretsWithVaryingSum Reason = "secrets, and scores without a constant sum"
	SecretsInLoop         Reason = "secrets, and decisions that can repeat for ever"
	PicksAmongMany        Reason = "simultaneous picks among more than two players"
	PicksWithVaryingSum   Reason = "simultaneous picks, and scores without a constant sum"
	NoConvergence         Reason = "a loop in which the players' best choices do not converge"
)

func (r *Refusal) Error() string {
	return "the game cannot be solved, because it has " + string(r.Reason)
}
func (r *Refusal) Unwrap() error { return lab.ErrTooLarge }

// FindEquilibrium finds the best play in a graph whose decisions were all defined by [Graph.SetPicks].
// It returns a *[Refusal] if the game is of a kind that no method solves.
func (g *Graph) FindEquilibrium(ctx context.Context, settings Settings) (*Equilibrium, error) {
	secret, hasSecrets := g.findSecret()
	simultaneous, hasSimultaneous := g.findDecision(func(picks []Pick) bool { return len(picks) > 1 })
	zeroSum := g.asZeroSum(settings.Scores)
	tooMany := len(settings.Scores) > 2
	switch {
	case hasSecrets && tooMany:
		return nil, &Refusal{SecretsAmongMany, secret}
	case hasSecrets && zeroSum == nil:
		return nil, &Refusal{SecretsWithVaryingSum, secret}
	case hasSecrets:
		return zeroSum.solveByCFR(ctx, settings)
	case hasSimultaneous && tooMany:
		return nil, &Refusal{PicksAmongMany, simultaneous}
	case hasSimultaneous && zeroSum == nil:
		return nil, &Refusal{PicksWithVaryingSum, simultaneous}
	case hasSimultaneous:
		e, err := zeroSum.solveMatrixGames(ctx)
		if errors.Is(err, errLargeMatrix) {
			return zeroSum.solveByCFR(ctx, settings)
		}
		return e, err
	case zeroSum != nil:
		return zeroSum.solveByMinimax(ctx)
	default:
		return g.solveByInduction(ctx, settings.Scores)
	}
}

// findDecision returns the first decision whose picks match.
func (g *Graph) findDecision(matches func([]Pick) bool) (Node, bool) {
	for node := range Node(len(g.nodes)) {
		if picks := g.Picks(node); len(picks) > 0 && matches(picks) {
			return node, true
		}
	}
	return 0, false
}

// findSecret returns a decision that some player cannot tell from another.
func (g *Graph) findSecret() (Node, bool) {
	seen := map[int32]bool{KnowsNode: false}
	return g.findDecision(func(picks []Pick) bool {
		for _, pick := range picks {
			if seen[pick.InfoSet] {
				return true
			}
			seen[pick.InfoSet] = pick.InfoSet != KnowsNode
		}
		return false
	})
}

func (g *Graph) components() scc.List { return scc.Find(len(g.nodes), 1, g.Moves) }

// decisionIn returns the first decision by players among some nodes.
func (g *Graph) decisionIn(nodes []Node) (Node, bool) {
	for _, node := range slices.Sorted(slices.Values(nodes)) {
		if len(g.Picks(node)) > 0 {
			return node, true
		}
	}
	return 0, false
}

// findRepeatingDecision returns a decision by players that the game can return to.
func (g *Graph) findRepeatingDecision() (Node, bool) {
	for component := range g.components().Forward() {
		if isLoop(component, g.Moves(component[0])) {
			if node, found := g.decisionIn(component); found {
				return node, true
			}
		}
	}
	return 0, false
}

// A zeroSumGame is a view of a game for one player, or for two whose scores have a constant sum.
// Its endings have one metric, the payoff: how much player 0 scores above a draw. So a game that never ends is a draw.
type zeroSumGame struct {
	Graph
	players int
	draw    float64 // each player's score in a draw
	scale   float64 // the largest size of a payoff
}

// asZeroSum returns nil if the game is not of that kind.
func (g *Graph) asZeroSum(scores []int) *zeroSumGame {
	if len(scores) > 2 {
		return nil
	}
	z := &zeroSumGame{Graph: *g, players: len(scores)}
	z.endings = nil
	for i, metrics := range g.endings {
		if z.players == 2 {
			first, second := metrics[scores[0]], metrics[scores[1]]
			draw := float64((first + second) / 2)
			if i == 0 {
				z.draw = draw
			}
			if math.Abs(draw-z.draw) > 1e-12*max(math.Abs(first), math.Abs(second), math.Abs(z.draw)) {
				return nil
			}
		}
		payoff := metrics[scores[0]] - z.draw
		z.endings = append(z.endings, []float64{payoff})
		z.scale = max(z.scale, math.Abs(payoff))
	}
	return z
}

// score converts a payoff to one player's score.
func (z *zeroSumGame) score(player int32, payoff float64) float64 {
	if player == 0 {
		return z.draw + payoff
	}
	return z.draw - payoff
}

// equilibrium describes a policy whose Values are payoffs.
func (z *zeroSumGame) equilibrium(method Method, policy *Policy) *Equilibrium {
	e := &Equilibrium{Method: method, Policy: policy, scores: make([]float64, len(z.picks))}
	for node := range Node(len(z.nodes)) {
		start, _ := z.pickRange(node)
		for i, pick := range z.Picks(node) {
			e.scores[int(start)+i] = z.score(pick.Player, policy.Values[node])
		}
	}
	return e
}

// withSides returns a copy of the graph in which player 0 alone is the maximiser, and player 1 alone the minimiser.
func (z *zeroSumGame) withSides() *Graph {
	sides := z.Graph
	sides.nodes = slices.Clone(z.nodes)
	for node := range Node(len(z.nodes)) {
		if picks := z.Picks(node); len(picks) == 1 {
			sides.nodes[node].kind = sideOf(picks[0].Player)
		}
	}
	return &sides
}

func sideOf(player int32) int32 {
	if player == 0 {
		return maximiser
	}
	return minimiser
}

func (z *zeroSumGame) solveByMinimax(ctx context.Context) (*Equilibrium, error) {
	policy, err := z.withSides().minimax(ctx, 0, z.scale)
	if err != nil {
		return nil, z.refuseIfStalled(err)
	}
	return z.equilibrium(Minimax, policy), nil
}

func (g *Graph) refuseIfStalled(err error) error {
	if errors.Is(err, errStalls) {
		node, _ := g.findRepeatingDecision()
		return &Refusal{NoConvergence, node}
	}
	return err
}
