package goblins

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

// distinctEntries returns a field of n plausible entries, each with a different strategy.
func distinctEntries(n int) (entries []Entry) {
	for i := range n {
		exp := 35 + 7*i%40
		entries = append(entries, Entry{
			Name: fmt.Sprint("tribe ", i), Exp: exp, Eco: 100 - exp,
			SwitchWeek: 100 + 37*i, NewTech: 30, NewExp: 20 + i%20, NewEco: 30,
		})
	}
	return entries
}

func runContest(t *testing.T, c Contest, options Options) *Outcome {
	t.Helper()
	outcome, err := c.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestOutcomeDependsOnlyOnSeed(t *testing.T) {
	contest := Contest{Entries: distinctEntries(5), Seed: 7, Games: 3}
	want := runContest(t, contest, Options{})
	slices.Reverse(contest.Entries)
	for i, kernel := range Kernels() {
		got := runContest(t, contest, Options{Kernel: kernel, Executor: lab.Pool{Workers: 1 + 2*i}})
		if !reflect.DeepEqual(got.Standings, want.Standings) {
			t.Errorf("%s gave %+v, want %+v", kernel, got.Standings, want.Standings)
		}
	}
	contest.Seed++
	if reflect.DeepEqual(runContest(t, contest, Options{}).Standings, want.Standings) {
		t.Error("a different seed gave the same standings")
	}
}

func TestGamesDoNotDependOnContestSettings(t *testing.T) {
	whole := runContest(t, Contest{Entries: distinctEntries(5), Games: 2}, Options{})
	largeOnly := Contest{Entries: distinctEntries(5), Games: 4, Worlds: []string{"LARGE", "large"}}
	longer := runContest(t, largeOnly, Options{})
	if got, want := longer.Rounds[0].Results[:2], whole.Rounds[2].Results; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, round := range whole.Rounds {
		results, err := whole.Game(round, 1).Play(t.Context(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := results[3]
		goals := map[string]float64{"small": got.Population, "medium": got.CivilPoints, "large": got.MilitaryPoints}
		if want := round.Results[1][3]; goals[round.World.Name] != want {
			t.Errorf("the %s replay gives %+v, want %v", round.World.Name, got, want)
		}
	}
}

func TestStartingGridSize(t *testing.T) {
	columnsAndRows := map[int][2]int{2: {2, 1}, 4: {2, 2}, 5: {3, 2}, 25: {5, 5}, 26: {6, 5}, 1000: {32, 32}}
	for tribes, want := range columnsAndRows {
		field := distinctEntries(tribes)
		for i := range field {
			field[i].SwitchWeek = 1
		}
		game := Worlds()[1].newGame(field, 1, 0)
		err := game.Check()
		if err != nil || game.Width != 9*want[0] || game.Height != 9*want[1] || game.Weeks != 2000 {
			t.Errorf("%d tribes get %d × %d cells: %v", tribes, game.Width, game.Height, err)
		}
	}
}

func TestIdenticalEntriesAreAlwaysTied(t *testing.T) {
	entries := distinctEntries(6)
	for i := 1; i < 5; i++ {
		entries[i] = entries[0]
		entries[i].Name = fmt.Sprint("copy ", i)
	}
	entries[5] = Entry{Name: "idle", SwitchWeek: 1}
	for seed := range lab.Seed(10) {
		contest := Contest{Entries: entries, Seed: seed, Games: 10, Worlds: []string{"small"}}
		standings := runContest(t, contest, Options{}).Standings
		for place, s := range standings[:5] {
			if s.TiedWithNext != (place < 4) || s.RankRange != [2]int{1, 5} || math.Abs(s.ChanceFirst-0.2) > 1e-4 {
				t.Errorf("seed %d: %+v", seed, s)
			}
		}
	}
}

func TestContestErrors(t *testing.T) {
	for want, contest := range map[string]Contest{
		"a contest needs 2 to 1000 tribes, and this one has 1":    {Entries: distinctEntries(1), Games: 1},
		"a contest needs 2 to 1000 tribes, and this one has 1001": {Entries: distinctEntries(1001), Games: 1},
		`unknown world "smal"; did you mean "small"?
games is 0; it must be at least 1
settle is 3; with 2 tribes it must be 1 to 2`: {Entries: distinctEntries(2), Worlds: []string{"smal"}, Settle: 3},
	} {
		if _, err := contest.Run(t.Context(), Options{}); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
