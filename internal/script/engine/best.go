package engine

import (
	"bytes"
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/script/solver"
	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/play"
)

// PrepareBestBot solves the game for the bot "best" if that takes only a short, fixed amount of work.
// Otherwise it returns an error that matches lab.ErrTooLarge. A script that uses maximize or minimize gets the full
// limits, because earlier releases always played such a script by its best play.
func (g *Game) PrepareBestBot(values lab.Values) error {
	_, err := g.solvedGraph(values, Quick)
	return err
}

// bestBot returns the bot that plays the solved strategy.
//
// The graph has every state that any play can reach, and the policy has a strategy at each of its decisions.
// That strategy is the same wherever the player sees the same, so looking it up by the state reveals no secret.
func (b *boundGame) bestBot() (play.Bot, error) {
	sg, err := b.game.graphForSampling(b.values, b.effort)
	if err != nil {
		return nil, err
	}
	return play.Strategy(func(state play.State) ([]float64, error) { return sg.strategyIn(state.(*gameState)) }), nil
}

// strategyIn returns the probability of each option of the player who must move.
func (sg *stateGraph) strategyIn(s *gameState) ([]float64, error) {
	node, err := sg.locate(s)
	if err != nil {
		return nil, s.game.game.errorAt(s.line, err)
	}
	if sg.equilibrium == nil {
		chances := make([]float64, s.NumMoves())
		chances[sg.policy.Choices[node]] = 1
		return chances, nil
	}
	isOwn := func(p solver.Pick) bool { return int(p.Player) == s.Player() }
	return sg.graph.Strategy(sg.policy, node, slices.IndexFunc(sg.graph.Picks(node), isOwn)), nil
}

var errNotInGraph = errors.New("the bot best has met a state that solving the game did not find")

// locate returns the node of the decision that is due. It starts at the state, and follows this step's answers.
func (sg *stateGraph) locate(s *gameState) (node solver.Node, err error) {
	if s.value != nil {
		var found bool
		if node, found = sg.states[string(appendAnyKey(nil, s.value))]; !found {
			return 0, errNotInGraph
		}
	}
	for _, a := range s.path {
		move := a.combination
		if a.player == byChance {
			if move, err = s.game.outcomeIndex(a.rolled, a.value); err != nil {
				return 0, err
			}
		}
		node = sg.graph.Moves(node)[move]
	}
	return node, nil
}

// outcomeIndex returns the position of a rolled value among the distribution's outcomes.
func (in *interpreter) outcomeIndex(d *distribution, value starlark.Value) (int, error) {
	outcomes, err := in.listOutcomes(d)
	if err != nil {
		return 0, err
	}
	key := appendAnyKey(nil, value)
	for i, outcome := range outcomes.values {
		if in.keyBuffer = appendAnyKey(in.keyBuffer[:0], outcome); bytes.Equal(in.keyBuffer, key) {
			return i, nil
		}
	}
	return 0, errNotInGraph
}
