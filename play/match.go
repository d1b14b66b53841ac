package play

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// maxMatchMoves stops a game that never ends.
const maxMatchMoves = 1_000_000

// A Match is a game with a bot in each seat.
type Match struct {
	Game Game
	Bots []Bot
	// OnMove, if it is set, is called before each move is applied. An error ends the game.
	OnMove func(state State, move int) error
}

// NewMatch seats the named bots, in order; see [NewBot]. One name alone fills every seat.
func NewMatch(game Game, botNames []string) (*Match, error) {
	players := game.Players()
	if len(botNames) == 1 {
		botNames = slices.Repeat(botNames, players)
	}
	if len(botNames) != players {
		return nil, fault.Newf("%s names %d bots, but the number of players is %d; name one bot for all seats, or one for each",
			fault.Input("bots"), len(botNames), players)
	}
	match := &Match{Game: game}
	for _, name := range botNames {
		bot, err := NewBot(game, name)
		if err != nil {
			return nil, err
		}
		match.Bots = append(match.Bots, bot)
	}
	return match, nil
}

// Play plays one game, and returns its last state, also if a bot fails. The game's rolls and each seat's bot have separate random numbers,
// so a bot cannot foresee a roll, and the same seed deals the same cards whichever bots play.
func (m *Match) Play(ctx context.Context, seed lab.Seed) (State, error) {
	chance := seed.Rand()
	botRandom := make([]*rand.Rand, len(m.Bots))
	for seat := range botRandom {
		botRandom[seat] = seed.Stream("bots").Trial(seat).Rand()
	}
	state, err := m.Game.Start(chance)
	for moves := 0; err == nil && state.Player() != Over; moves++ {
		if moves == maxMatchMoves {
			return nil, fault.Newf("a game has not ended after %d moves; check whether the players can go on for ever", moves)
		}
		player := state.Player()
		var move int
		if move, err = m.Bots[player].Choose(ctx, state, botRandom[player]); err == nil {
			err = m.apply(ctx, state, move, chance)
		}
	}
	return state, err
}

func (m *Match) apply(ctx context.Context, state State, move int, chance *rand.Rand) error {
	if move < 0 || move >= state.NumMoves() {
		return fault.Newf("the bot in seat %d chose move %d, but the moves are 0 to %d", state.Player(), move, state.NumMoves()-1)
	}
	if m.OnMove != nil {
		if err := m.OnMove(state, move); err != nil {
			return err
		}
	}
	if _, err := state.Apply(move, chance); err != nil {
		return err
	}
	return ctx.Err()
}

// Simulations returns the simulations that the match's search bots have run, in all games so far.
func (m *Match) Simulations() (total int) {
	for _, bot := range m.Bots {
		if search, ok := bot.(*MCTS); ok {
			total += search.total
		}
	}
	return total
}

// WinShare returns a player's share of the one win that the players with the highest score divide between them.
func WinShare(scores []float64, player int) float64 {
	highest := slices.Max(scores)
	if scores[player] < highest {
		return 0
	}
	winners := 0
	for _, score := range scores {
		if score == highest {
			winners++
		}
	}
	return 1 / float64(winners)
}
