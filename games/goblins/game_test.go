package goblins

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// The expected results come from a separate implementation of the rules.
func TestRecordedGames(t *testing.T) {
	data, err := os.ReadFile("testdata/games.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Game   Game
		Tribes []Result
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d games: %v", len(cases), err)
	}
	near := func(got, want float64) bool { return math.Abs(got-want) <= 1e-6*want }
	equal := func(got, want Result) bool {
		return got.Name == want.Name && got.Cells == want.Cells && near(got.Population, want.Population) &&
			got.CivilLevel == want.CivilLevel && near(got.CivilPoints, want.CivilPoints) &&
			got.MilitaryLevel == want.MilitaryLevel && near(got.MilitaryPoints, want.MilitaryPoints)
	}
	for _, kernel := range Kernels() {
		for i, c := range cases {
			got, err := c.Game.Play(t.Context(), Options{Kernel: kernel})
			if err != nil || !slices.EqualFunc(got, c.Tribes, equal) {
				t.Errorf("%s, game %d: got %+v, %v; want %+v", kernel, i, got, err, c.Tribes)
			}
		}
	}
}

func TestGameErrors(t *testing.T) {
	tribe := func(name string, x int) Tribe { return Tribe{Entry: Entry{Name: name, SwitchWeek: 1}, X: x} }
	for want, game := range map[string]Game{
		"height: 4000 × 1001 is 4004000 cells; the maximum is 4000000": {
			Width: 4000, Height: 1001, Weeks: 1, Tribes: []Tribe{tribe("a", 0)},
		},
		`width: it is 2, and must be 3 to 65536
height: it is 2147483647, and must be 3 to 65536
weeks: it is 100001, and must be 1 to 100000
tribes: there are 0; a game needs 1 to 1000`: {Width: 2, Height: math.MaxInt32, Weeks: MaxWeeks + 1},
		`tribes[1]: tribe "a" already starts at (0, 0); each tribe needs its own cell
tribes[2].x: it is 3, and must be 0 to 2
tribes[2]: tribe "A": names must differ by more than letter case, and there is already a tribe "a"`: {
			Width: 3, Height: 3, Weeks: 1, Tribes: []Tribe{tribe("a", 0), tribe("b", 0), tribe("A", 3)},
		},
	} {
		if _, err := game.Play(t.Context(), Options{}); !fault.Is(err) || err.Error() != want {
			t.Errorf("got\n%v\nwant\n%s", err, want)
		}
	}
}

func TestMemoryDoesNotGrowWithWeeks(t *testing.T) {
	game := Worlds()[0].newGame(distinctEntries(9), 1, 0)
	game.Weeks = MaxWeeks
	match, err := game.Start(Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := match.PlayUntil(t.Context(), 5000); err != nil {
		t.Fatal(err)
	}
	allocations := testing.AllocsPerRun(1, func() { _ = match.PlayUntil(t.Context(), match.week+40_000) })
	if allocations > 10 {
		t.Errorf("40,000 weeks made %v allocations", allocations)
	}
}

func TestPlayStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	weeks := 0
	cancelAtFirstReport := func(done, _ int) {
		weeks = done
		cancel()
	}
	game := Worlds()[0].newGame(distinctEntries(4), 1, 0)
	_, err := game.Play(ctx, Options{Progress: cancelAtFirstReport})
	if !errors.Is(err, context.Canceled) || weeks != 10 {
		t.Errorf("got %v after %d weeks", err, weeks)
	}
}
