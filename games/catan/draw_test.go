package catan

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/games/catan/internal/hexgrid"
	"github.com/ludoprobe/ludoprobe/lab"
)

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9 }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func isleLayout() (layout Layout) {
	must(0, json.Unmarshal(must(os.ReadFile("testdata/isle.v1.json")), &layout))
	return layout
}

// judges are of the base map, the extended one and the isle.
var judges = sync.OnceValue(func() (judges []*Judge) {
	for _, m := range []*Map{builtIns()[0], builtIns()[1], must(NewMap(isleLayout()))} {
		judges = append(judges, must(NewJudge(context.Background(), m, Scoring{}, Options{})))
	}
	return judges
})

// wantFaults wants an error with one line for each cause, in order.
func wantFaults(t *testing.T, err error, causes ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want %q", causes)
	}
	lines := strings.Split(err.Error(), "\n")
	for i, cause := range causes {
		if len(lines) != len(causes) || !strings.Contains(lines[i], cause) {
			t.Fatalf("got %q, want %q", lines, causes)
		}
	}
}

func drawSeed(t *rapid.T) lab.Seed { return lab.Seed(rapid.Uint64().Draw(t, "seed")) }

// drawMap returns a built-in map, or a ragged one that may have lakes and islets.
func drawMap(t *rapid.T) *Map {
	if i := rapid.IntRange(0, 4).Draw(t, "map"); i < len(builtIns()) {
		return builtIns()[i]
	}
	random := drawSeed(t).Rand()
	layout := Layout{Rows: []string{"# # #"}, Tiles: map[string]int{}, Divisors: []float64{9, 8, 7, 6, 5, 4}}
	for y := range random.IntN(6) {
		row := strings.Repeat(" ", (y+1)%2)
		for range random.IntN(7) {
			row += []string{"# ", "# ", ". "}[random.IntN(3)]
		}
		layout.Rows = append(layout.Rows, row)
	}
	hexes := strings.Count(strings.Join(layout.Rows, ""), "#")
	for h := range hexes {
		tile := landTile(random.IntN(50))
		if h > 0 && random.IntN(8) == 0 {
			tile = Tile{}
		} else {
			layout.Numbers = append(layout.Numbers, int(tile.Number))
		}
		layout.Tiles[tile.Resource.String()]++
	}
	m := must(NewMap(layout))
	for range hexes {
		if m.addDock(Harbour{Hex: 1 + random.IntN(hexes), Side: hexgrid.SideNames[random.IntN(6)]}) == nil {
			m.harbours = append(m.harbours, Resource(random.IntN(terrains)))
		}
	}
	return m
}

func drawBoard(t *rapid.T) *Board {
	m := drawMap(t)
	boards := newShuffler(m.box)
	boards.start(drawSeed(t))
	harbours := append([]Resource(nil), m.harbours...)
	if rapid.Bool().Draw(t, "shuffled harbours") {
		shuffle(boards.random, harbours)
	}
	return &Board{m, boards.deal(), harbours}
}

func drawScoring(t *rapid.T, m *Map) Scoring {
	return Scoring{
		Weights:   map[string]float64{"ore": float64(rapid.IntRange(0, 40).Draw(t, "ore")) / 20},
		LookAhead: new(float64(rapid.IntRange(0, 8).Draw(t, "look-ahead")) / 4),
		TrueOdds:  rapid.Bool().Draw(t, "true odds"),
		Players:   rapid.IntRange(leastPlayers, m.mostPlayers()).Draw(t, "players"),
	}
}
