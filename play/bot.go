package play

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Bot chooses moves. It is used by one goroutine at a time.
type Bot interface {
	// Choose returns a move for the player who must move. It must not change the state, and its choice must depend
	// only on that player's view and on the random numbers.
	Choose(ctx context.Context, state State, random *rand.Rand) (move int, err error)
}

// A Rater is a Bot that can tell when its choice did not matter. Playtests leave such choices out of their counts.
type Rater interface {
	Bot
	// EqualMoves returns the moves that the bot rates as highly as the one that it has just chosen in this state.
	EqualMoves(state State, chosen int) ([]int, error)
}

// Random is the bot that gives each legal move the same chance.
type Random struct{}

// Choose implements [Bot].
func (Random) Choose(_ context.Context, state State, random *rand.Rand) (int, error) {
	return random.IntN(state.NumMoves()), nil
}

// A Strategy is a bot that follows a solved game. It returns the probability of each legal move.
type Strategy func(State) (probabilities []float64, err error)

// Choose implements [Bot].
func (s Strategy) Choose(_ context.Context, state State, random *rand.Rand) (int, error) {
	probabilities, err := s(state)
	if err != nil {
		return 0, err
	}
	return pickWeighted(probabilities, random), nil
}

// pickWeighted returns an index with a chance in proportion to its weight. It never returns one whose weight is 0,
// unless all are.
func pickWeighted(weights []float64, random *rand.Rand) (picked int) {
	var total float64
	for _, weight := range weights {
		total += weight
	}
	remaining := float64(random.Float64() * total)
	for i, weight := range weights {
		if weight > 0 {
			picked = i
			remaining -= weight
			if remaining < 0 {
				break
			}
		}
	}
	return picked
}

// A BotProvider is a Game that has bots of its own.
type BotProvider interface {
	Game
	// BotNames lists the game's own bots.
	BotNames() []string
	// Bot returns a new bot with one of those names.
	Bot(name string) (Bot, error)
}

const (
	// DefaultSimulations is the budget of the bot "mcts" when its name gives none.
	DefaultSimulations = 200
	maxSimulations     = 10_000_000
)

// NewBot returns the bot with this name: "random", "mcts:N" for N simulations a move, or one of the game's own.
func NewBot(game Game, name string) (Bot, error) {
	var ownNames []string
	if provider, ok := game.(BotProvider); ok {
		ownNames = provider.BotNames()
		if slices.Contains(ownNames, name) {
			return provider.Bot(name)
		}
	}
	kind, budget, hasBudget := strings.Cut(strings.ToLower(name), ":")
	switch {
	case kind == "random" && !hasBudget:
		return Random{}, nil
	case kind == "mcts" && !hasBudget:
		return &MCTS{Simulations: DefaultSimulations}, nil
	case kind == "mcts":
		simulations, err := strconv.Atoi(strings.TrimSpace(budget))
		if err != nil || simulations < 1 || simulations > maxSimulations {
			return nil, fault.InField("bots", fault.Newf(
				"the bot %s needs a number of simulations from 1 to %d, as in mcts:1000", fault.Quote(name), maxSimulations))
		}
		return &MCTS{Simulations: simulations}, nil
	}
	return nil, fault.InField("bots", fault.Unknown("bot", name, append([]string{"random", "mcts"}, ownNames...)))
}
