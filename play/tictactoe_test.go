package play_test

import (
	"math/rand/v2"
	"strconv"

	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/play"
)

// ticTacToe implements play.Rules and play.Game.
type ticTacToe struct{}

func (ticTacToe) Schema() lab.Schema                   { return lab.Schema{Name: "tic-tac-toe"} }
func (ticTacToe) Bind(lab.Values) (play.Game, error)   { return ticTacToe{}, nil }
func (ticTacToe) Players() int                         { return 2 }
func (ticTacToe) Start(*rand.Rand) (play.State, error) { return &board{}, nil }

// A board has a bit for each square that each player has marked.
type board struct {
	marks [2]uint16
	moves int
}

var (
	lines = []uint16{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}
	wins  = [2][]float64{{1, 0}, {0, 1}}
	draw  = []float64{0.5, 0.5}
)

func (b *board) Scores() []float64 {
	for player, marks := range b.marks {
		for _, line := range lines {
			if marks&line == line {
				return wins[player]
			}
		}
	}
	if b.moves == 9 {
		return draw
	}
	return nil
}

func (b *board) Player() int {
	if b.Scores() != nil {
		return play.Over
	}
	return b.moves % 2
}

// square returns the empty square that a move marks.
func (b *board) square(move int) int {
	for square := 0; ; square++ {
		if (b.marks[0]|b.marks[1])&(1<<square) == 0 {
			if move--; move < 0 {
				return square
			}
		}
	}
}

func (b *board) Apply(move int, _ *rand.Rand) (bool, error) {
	b.marks[b.moves%2] |= 1 << b.square(move)
	b.moves++
	return false, nil
}

func (b *board) Copy(reuse play.State) play.State {
	c, ok := reuse.(*board)
	if !ok {
		c = &board{}
	}
	*c = *b
	return c
}

func (b *board) NumMoves() int             { return 9 - b.moves }
func (b *board) MoveName(move int) string  { return strconv.Itoa(b.square(move)) }
func (b *board) Knowledge() play.Knowledge { return play.Perfect }
func (b *board) View() uint64              { return uint64(b.marks[0])<<9 | uint64(b.marks[1]) }
func (b *board) Redeal(*rand.Rand) error   { return nil }
