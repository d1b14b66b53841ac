package matches

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/play"
)

// In nim, two players take one or two stones in turn, and the player who takes the last stone wins.
type nim struct{ stones, turn int }

func (nim) Players() int                           { return 2 }
func (n nim) Start(*rand.Rand) (play.State, error) { return &n, nil }
func (nim) NumMoves() int                          { return 2 }
func (nim) MoveName(move int) string               { return []string{"one", "two"}[move] }
func (n nim) Scores() []float64                    { return []float64{float64(n.turn), float64(1 - n.turn)} }
func (n nim) Copy(play.State) play.State           { return &n }
func (nim) Knowledge() play.Knowledge              { return play.Perfect }
func (n nim) View() uint64                         { return uint64(n.stones) }
func (nim) Redeal(*rand.Rand) error                { return nil }

func (n nim) Player() int {
	if n.stones <= 0 {
		return play.Over
	}
	return n.turn
}

func (n *nim) Apply(move int, _ *rand.Rand) (bool, error) {
	n.stones -= move + 1
	n.turn = 1 - n.turn
	return false, nil
}

func record(t *testing.T, stones int, series Series) Records {
	t.Helper()
	records, err := Record(t.Context(), nim{stones: stones}, series)
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func TestASeriesIsTheSameInParts(t *testing.T) {
	bots := []string{"mcts:20", "random"}
	whole := record(t, 9, Series{Bots: bots, Hi: 10})
	parts := record(t, 9, Series{Bots: bots, Hi: 3})
	parts.Merge(record(t, 9, Series{Bots: bots, Lo: 3, Hi: 10}))
	if len(whole.Games) != 10 || !reflect.DeepEqual(whole, parts) {
		t.Errorf("the whole is %+v, but the parts give %+v", whole, parts)
	}
}

func TestOnlyMovesThatMatterAreCounted(t *testing.T) {
	// From five stones, only taking two wins. The other player then loses with either move.
	records := record(t, 5, Series{Bots: []string{"mcts:200"}, Hi: 10})
	one := records.Options[0]
	if one.Option != "one" || one.Taken != 0 || one.Offered < 10 || one.Offered > 20 {
		t.Errorf("got %+v", records.Options)
	}
}

func TestASittingGoesOnFromItsMoves(t *testing.T) {
	sitting := Sitting{Seat: 1, Bots: []string{"mcts:200"}, HintBot: "mcts:200", Moves: []int{0, 0}}
	p, err := Continue(t.Context(), nim{stones: 7}, sitting)
	if err != nil || !slices.Equal(p.Moves, []int{0, 0, 1}) || p.UndoTo != 1 || !slices.Contains(p.Options, p.Hint) {
		t.Errorf("got %+v, with the error %v", p, err)
	}
	for _, sitting.Moves = range [][]int{{2}, {1, 1, 1, 1, 1}} {
		if _, err := Continue(t.Context(), nim{stones: 7}, sitting); err == nil {
			t.Errorf("the moves %v are accepted", sitting.Moves)
		}
	}
}
