package catan

import (
	"cmp"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/games/catan/internal/hexgrid"
)

func TestScoresOfKnownBoards(t *testing.T) {
	var cases []struct {
		Board             string
		Variance, Balance float64
		DraftGap          float64   `json:"draft_gap"`
		BalanceParts      []float64 `json:"balance_parts"` // only for boards on the base map
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/boards.json")), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for i, want := range cases {
		board := must(ParseBoard(want.Board, nil))
		got := must(board.Score(Scoring{}))
		if !near(got[Variance], want.Variance) || !near(got[DraftGap], want.DraftGap) {
			t.Errorf("board %d scores %v, want variance %v and draft gap %v", i, got, want.Variance, want.DraftGap)
		}
		if want.BalanceParts == nil {
			continue
		}
		counts := board.gameMap.countBalance(board.tiles)
		parts := board.gameMap.balanceParts(&counts, board.tiles, board.harbours)
		if !slices.EqualFunc(parts[:], want.BalanceParts, near) || !near(got[Balance], want.Balance) {
			t.Errorf("board %d has balance %v from %v, want %v from %v",
				i, got[Balance], parts, want.Balance, want.BalanceParts)
		}
	}
}

// transformBoard moves every tile to transform(centre), and returns the board on a new map of that shape.
func transformBoard(b *Board, transform func(Point) Point) *Board {
	type placedTile struct {
		Point
		Tile
	}
	var placed []placedTile
	centres, _ := b.gameMap.Places()
	for h, centre := range centres {
		placed = append(placed, placedTile{Point: transform(centre), Tile: b.tiles[h]})
	}
	slices.SortFunc(placed, func(a, b placedTile) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })

	const margin = 30 // leaves room for negative X
	layout := b.gameMap.Layout()
	layout.Rows = make([]string, maxRows)
	layout.Harbours = nil
	var tiles []Tile
	for _, hex := range placed {
		row := &layout.Rows[(hex.Y-placed[0].Y)/hexgrid.RowHeight]
		*row += strings.Repeat(" ", hex.X+margin-len(*row)) + "#"
		tiles = append(tiles, hex.Tile)
	}
	return &Board{gameMap: must(NewMap(layout)), tiles: append(tiles, Tile{})}
}

func TestVarianceIsUnchangedByRotationAndReflection(t *testing.T) {
	rotate := func(p Point) Point { return Point{X: (p.X - p.Y) / 2, Y: (3*p.X + p.Y) / 2} }
	reflect := func(p Point) Point { return Point{X: -p.X, Y: p.Y} }
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		scoring := drawScoring(t, board.gameMap)
		want := must(board.Score(scoring))[Variance]
		for i := range 12 {
			// Rotate about the first hex, because the origin may not be the centre of a hex.
			pivot := board.gameMap.grid.Hexes[0].Centre
			board = transformBoard(board, func(p Point) Point {
				return rotate(Point{X: p.X - pivot.X, Y: p.Y - pivot.Y})
			})
			if i == 6 {
				board = transformBoard(board, reflect)
			}
			if got := must(board.Score(scoring))[Variance]; !near(got, want) {
				t.Fatalf("after %d rotations the variance is %v, want %v", i+1, got, want)
			}
		}
	})
}

// On a map of three hexes, the total of the corner where they all meet is easy to compute by hand.
func TestScoringOptionsChangeCornerTotals(t *testing.T) {
	m := must(NewMap(Layout{
		Rows:    []string{"# #", " #"},
		Tiles:   map[string]int{"ore": 1, "wood": 1, "desert": 1},
		Numbers: []int{5, 8},
	}))
	board := must(ParseBoard("ore:8 wood:5 desert", m))
	const own = 0.25/1 + 0.275/2
	for want, scoring := range map[float64]Scoring{
		own + own/3:             {}, // of the six corners two roads away, two touch each hex
		own:                     {LookAhead: new(0.0)},
		own + own:               {LookAhead: new(3.0)},
		2.0/1 + 0.275/2:         {LookAhead: new(0.0), Weights: map[string]float64{"Stone": 2}},
		(0.25*5 + 0.275*4) / 36: {LookAhead: new(0.0), TrueOdds: true},
	} {
		s := must(newScorer(m, scoring))
		s.score(board.tiles, nil)
		if got := s.totals[m.grid.Hexes[2].Corners[1]]; !near(got, want) {
			t.Errorf("%+v gives a total of %v, want %v", scoring, got, want)
		}
	}
}

func TestScoringErrors(t *testing.T) {
	_, err := newScorer(must(BuiltIn("base")), Scoring{
		Weights:   map[string]float64{"desert": 1, "ore": -1, "wod": 1, "wool": math.NaN()},
		LookAhead: new(1e9),
		Players:   8,
	})
	checkErrors(t, err,
		"no weight", "ore is -1", `did you mean "wood"`, "sheep is NaN", "look ahead is 1e+09", "room for 2 to 7")
}
