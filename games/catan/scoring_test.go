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
)

func TestKnownBoards(t *testing.T) {
	var cases []struct {
		Board             string
		Variance, Balance float64
		DraftGap          float64   `json:"draft_gap"`
		BalanceParts      []float64 `json:"balance_parts"`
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
		counts := board.on.tally(board.tiles)
		parts := board.on.balanceParts(&counts, board.tiles, board.harbours)
		for p, part := range want.BalanceParts {
			if !near(parts[p], part) || !near(got[Balance], want.Balance) {
				t.Errorf("board %d has balance %v from %v, want %v from %v", i, got[Balance], parts, want.Balance, want.BalanceParts)
				break
			}
		}
	}
}

// moved lays the board's tiles where a motion takes them, on a map of the new shape.
func moved(b *Board, motion func(Point) Point) *Board {
	type placed struct {
		Point
		Tile
	}
	var all []placed
	hexes, _ := b.on.Places()
	for h, at := range hexes {
		all = append(all, placed{motion(at), b.tiles[h]})
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })

	const margin = 30
	layout, tiles := b.on.Layout(), []Tile{}
	layout.Rows, layout.Harbours = make([]string, mostRows), nil
	for _, hex := range all {
		row := &layout.Rows[(hex.Y-all[0].Y)/3]
		*row += strings.Repeat(" ", hex.X+margin-len(*row)) + "#"
		tiles = append(tiles, hex.Tile)
	}
	return &Board{on: must(NewMap(layout)), tiles: append(tiles, Tile{})}
}

func TestVarianceIsUnchangedByTurningOrMirroring(t *testing.T) {
	turn := func(p Point) Point { return Point{(p.X - p.Y) / 2, (3*p.X + p.Y) / 2} }
	mirror := func(p Point) Point { return Point{-p.X, p.Y} }
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		scoring := drawScoring(t, board.on)
		want := must(board.Score(scoring))[Variance]
		for i := range 12 {
			// A turn is about the first hex, since the origin may be no hex's centre.
			first := board.on.grid.Hexes[0].At
			board = moved(board, func(p Point) Point { return turn(Point{p.X - first.X, p.Y - first.Y}) })
			if i == 6 {
				board = moved(board, mirror)
			}
			if got := must(board.Score(scoring))[Variance]; !near(got, want) {
				t.Fatalf("after %d turns the variance is %v, and not %v", i+1, got, want)
			}
		}
	})
}

// Of the 13 corners of three hexes, the one where they all meet is the easiest to work out by hand.
func TestOptionsChangeACornersTotal(t *testing.T) {
	m := must(NewMap(Layout{Rows: []string{"# #", " #"}, Tiles: map[string]int{"ore": 1, "wood": 1, "desert": 1}, Numbers: []int{5, 8}}))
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

func TestScoringFaults(t *testing.T) {
	_, err := newScorer(builtIns()[0], Scoring{
		Weights: map[string]float64{"desert": 1, "ore": -1, "wod": 1, "wool": math.NaN()}, LookAhead: new(1e9), Players: 8,
	})
	wantFaults(t, err, "no weight", "ore is -1", `did you mean "wood"`, "sheep is NaN", "look-ahead is 1e+09", "room for 2 to 7")
}

func TestTheDraftKeepsItsDistance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		s := must(newScorer(board.on, drawScoring(t, board.on)))
		s.score(board.tiles, board.harbours)
		var barred []int
		for _, picks := range s.draft.picks {
			for _, corner := range picks {
				if slices.Contains(barred, corner) {
					t.Fatalf("the picks %v crowd corner %d", s.draft.picks, corner)
				}
				barred = slices.Concat(barred, []int{corner}, s.grid.Corners[corner].OneAway)
			}
		}
	})
}
