package engine

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/script/solver"
	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/play"
)

// PrepareBestBot solves the game for the bot "best". If the game cannot be solved with that effort,
// it returns an error that matches lab.ErrTooLarge.
func (g *Game) PrepareBestBot(values lab.Values, effort Effort) error {
	_, err := g.cachedGraph(values, effort)
	return err
}

// UsableBot returns the strongest kind of bot that can play the script without solving it.
func (t Traits) UsableBot() string {
	if t.HasSecrets && !t.HasRedeal {
		return "random"
	}
	return fmt.Sprint("mcts:", play.DefaultSimulations)
}

// bestBot returns the bot that plays the solved strategy.
//
// The graph has every state that any play can reach, and the policy has a strategy at each of its decisions.
// That strategy is the same wherever the player sees the same, so looking it up by the state reveals no secret.
func (b *boundGame) bestBot() (play.Bot, error) {
	sg, err := b.game.graphForSampling(b.values, Insist)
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
		var move int
		switch a.player {
		case byChance:
			move, err = s.game.outcomeIndex(a.rolled, a.value)
		case byAll:
			for _, p := range sg.graph.Picks(node) {
				move = move*int(p.Options) + a.picks[p.Player]
			}
		default:
			move = a.picks[0]
		}
		if err != nil {
			return 0, err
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
