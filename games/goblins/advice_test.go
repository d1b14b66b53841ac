package goblins

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

// countGames returns options that store the number of games played so far in games.
func countGames(games *int) Options {
	return Options{Progress: func(done, _ int) { *games = done }}
}

func TestAdviceBeatsFieldWithinBudget(t *testing.T) {
	const budget = 900
	field := distinctEntries(3)
	games := 0
	advice, err := Advise(t.Context(), field, 1, budget, countGames(&games))
	if err != nil || games > budget || games < budget*9/10 || advice.Lead.Low <= 0 {
		t.Fatalf("%d games gave %+v, %v", games, advice, err)
	}

	// A contest with another seed must confirm the advised score.
	contest := Contest{Entries: append(field, advice.Best), Seed: 99, Games: 40}
	winner := runContest(t, contest, Options{}).Standings[0]
	mean := winner.Total / (3 * 40)
	if winner.Name != "Advised" || mean < advice.Score.Low-5 || mean > advice.Score.High+5 {
		t.Errorf("the advised score is %+v, but the contest's winner is %+v", advice.Score, winner)
	}
}

func TestAdviseOnScoresOwnEntryInSameGames(t *testing.T) {
	field := distinctEntries(3)
	games := 0
	advice, err := AdviseOn(t.Context(), field[1].Name, field, 1, minBudgetWithOwn, countGames(&games))
	if err != nil || games > minBudgetWithOwn || advice.Own.Entry != field[1] || len(advice.Rivals) != 2 {
		t.Fatalf("%d games gave %+v, %v", games, advice, err)
	}

	// The own entry must get exactly the score that it would have got as the advised entry.
	a := adviser{field: sortedByName([]Entry{field[0], field[2]}), seed: 1}
	want, err := a.scoreFresh(t.Context(), field[1], advice.Games/3)
	if err != nil {
		t.Fatal(err)
	}
	own := advice.Own
	if own.Score != want.Score {
		t.Errorf("the own entry scores %+v, want %+v", own.Score, want.Score)
	}
	if gain := advice.Score.Value - own.Score.Value; math.Abs(own.Gain.Value-gain) > 1e-9 {
		t.Errorf("the gain is %v, want %v", own.Gain.Value, gain)
	}
}

func TestAdviceIgnoresEntryOrderAndWorkers(t *testing.T) {
	field := distinctEntries(2)
	field[0].Name = "ADVISED"
	want, _ := Advise(t.Context(), field, 5, minBudget, Options{})
	slices.Reverse(field)
	got, err := Advise(t.Context(), field, 5, minBudget, Options{Executor: lab.Pool{Workers: 5}})
	if err != nil || !reflect.DeepEqual(got, want) || got.Best.Name != "Advised 2" {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

// randomCandidates returns entries from all over the search space, including its edges.
func randomCandidates(n int) (entries []Entry) {
	random := lab.Seed(1).Rand()
	for range n {
		point := make([]float64, searchDimensions)
		for i := range point {
			point[i] = min(max(1.4*random.Float64()-0.2, 0), 1)
		}
		entry := entryFromPoint(point)
		entry.Name = "a"
		entries = append(entries, entry)
	}
	return entries
}

func TestCandidatesAreValidAndRoundTrip(t *testing.T) {
	for _, entry := range randomCandidates(500) {
		if problems := entry.problems(); problems != nil {
			t.Fatalf("%+v: %v", entry, problems)
		}
		if got := entryFromPoint(pointFromEntry(entry)); got != entry.strategy() {
			t.Fatalf("%+v came back as %+v", entry, got)
		}
	}
}

func TestMetaReplacesWorstEntry(t *testing.T) {
	field := append(distinctEntries(2), Entry{Name: "idle", SwitchWeek: 1})
	history, err := Meta(t.Context(), field, 1, 2, minBudget, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, rival := range history[1].Rivals {
		names = append(names, rival.Entry.Name)
	}
	slices.Sort(names)
	if !slices.Equal(names, []string{"Round 1", "tribe 0", "tribe 1"}) {
		t.Errorf("the second round's field is %v", names)
	}
}

func TestAdvicePlaysOnlyTheContestsWorlds(t *testing.T) {
	const budget = 300
	contest := Contest{Entries: distinctEntries(3), Seed: 1, Worlds: []string{"SMALL"}}
	games := 0
	advice, err := contest.Advise(t.Context(), "", budget, countGames(&games))
	if err != nil || games > budget || games < budget*9/10 {
		t.Fatalf("%d games gave %+v, %v", games, advice, err)
	}

	engine, _ := newEngine("")
	entries := append(sortedByName(contest.Entries), advice.Best)
	total := 0.0
	for game := range advice.Games {
		results, err := Worlds()[0].playGame(t.Context(), engine, entries, contest.Seed.Stream("fresh"), game)
		if err != nil {
			t.Fatal(err)
		}
		total += scoresOf(results)[len(entries)-1]
	}
	if want := total / float64(advice.Games); math.Abs(advice.Score.Value-want) > 1e-9 {
		t.Errorf("the advised score is %v, but it is %v in the small world", advice.Score.Value, want)
	}

	contest.Worlds = []string{"tiny"}
	if _, err := contest.Advise(t.Context(), "", budget, Options{}); err == nil {
		t.Error("an unknown world was accepted")
	}
}
