package matches

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/play"
)

// A Sitting is a game in which a person has one seat. Its seed and its moves so far determine its state.
type Sitting struct {
	Seat  int
	Bots  []string // for every seat; the person's is not used
	Seed  lab.Seed
	Moves []int // of all players
	// HintBot, if it is set, names the bot that suggests the person's next move.
	HintBot string
	// HasSecrets hides the other players' moves, since a game cannot say which of them are made in the open.
	HasSecrets bool
}

// A Position is what the person may see, when it is their turn or the game is over.
type Position struct {
	Moves   []int // of all players, including those that the bots have just made
	UndoTo  int   // the length of Moves before the person's last move, or -1 if they have made none
	Log     []LoggedMove
	View    string
	Options []string  // nil if the game is over
	Hint    string    // one of Options, if a hint was asked for
	Scores  []float64 // nil unless the game is over
}

// A LoggedMove is a move that was made.
type LoggedMove struct {
	Player int    `json:"player"`
	Move   string `json:"move,omitempty" doc:"Empty if the move is hidden from this seat."`

	isSimultaneous bool
}

var (
	errPersonsTurn   = errors.New("it is the person's turn")
	errWrongPosition = fault.Newf("%s does not fit this game; it needs the same script, parameters and seed as before",
		fault.Input("position"))
)

// A replayer is a bot that repeats the moves so far. After those, it leaves each move to its own bot, if it has one.
type replayer struct {
	sitting  Sitting
	position *Position
	bot      play.Bot // nil for the person
}

func (r replayer) Choose(ctx context.Context, state play.State, _ *rand.Rand) (int, error) {
	number := len(r.position.Moves)
	switch {
	case number < len(r.sitting.Moves) && r.sitting.Moves[number] >= state.NumMoves():
		return 0, errWrongPosition
	case number < len(r.sitting.Moves):
		return r.sitting.Moves[number], nil
	case r.bot == nil:
		return 0, errPersonsTurn
	}
	// Each move has its own random numbers, so a game goes the same way however often it is interrupted.
	return r.bot.Choose(ctx, state, r.sitting.Seed.Stream("sitting").Trial(number).Rand())
}

// Continue replays a sitting's moves, and then lets the bots play until it is the person's turn or the game is over.
func Continue(ctx context.Context, game play.Game, sitting Sitting) (Position, error) {
	match, err := play.NewMatch(game, sitting.Bots)
	if err != nil {
		return Position{}, err
	}
	p := Position{UndoTo: -1}
	match.Bots[sitting.Seat] = nil
	for seat, bot := range match.Bots {
		match.Bots[seat] = replayer{sitting: sitting, position: &p, bot: bot}
	}
	match.OnMove = func(state play.State, move int) error {
		p.logMove(sitting, state, move)
		return nil
	}
	state, err := match.Play(ctx, sitting.Seed)
	if err != nil && !errors.Is(err, errPersonsTurn) {
		return Position{}, err
	}
	if len(p.Moves) < len(sitting.Moves) {
		return Position{}, errWrongPosition
	}
	if describer, ok := state.(play.Describer); ok {
		if p.View, err = describer.Show(sitting.Seat); err != nil {
			return Position{}, err
		}
	}
	if state.Player() == play.Over {
		p.Scores = state.Scores()
		return p, nil
	}
	for move := range state.NumMoves() {
		p.Options = append(p.Options, state.MoveName(move))
	}
	if state.Knowledge() == play.Simultaneous {
		p.hidePendingPicks(sitting.Seat)
	}
	if sitting.HintBot == "" {
		return p, nil
	}
	err = p.addHint(ctx, game, sitting, state)
	return p, err
}

func (p *Position) logMove(sitting Sitting, state play.State, move int) {
	logged := LoggedMove{Player: state.Player(), isSimultaneous: state.Knowledge() == play.Simultaneous}
	if logged.Player == sitting.Seat {
		p.UndoTo = len(p.Moves)
	}
	if logged.Player == sitting.Seat || !sitting.HasSecrets {
		logged.Move = state.MoveName(move)
	}
	p.Moves = append(p.Moves, move)
	p.Log = append(p.Log, logged)
}

// hidePendingPicks removes from the log the picks that are made at the same time as the person's.
// Simultaneous picks are made in the order of the seats.
func (p *Position) hidePendingPicks(seat int) {
	for i, logged := range slices.Backward(p.Log) {
		if !logged.isSimultaneous || logged.Player >= seat {
			break
		}
		seat = logged.Player
		p.Log = p.Log[:i]
	}
}

func (p *Position) addHint(ctx context.Context, game play.Game, sitting Sitting, state play.State) error {
	bot, err := play.NewBot(game, sitting.HintBot)
	if err != nil {
		return err
	}
	move, err := bot.Choose(ctx, state, sitting.Seed.Stream("hint").Trial(len(p.Moves)).Rand())
	p.Hint = p.Options[move]
	return err
}
