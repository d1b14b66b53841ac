package goblins

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

func TestAdviceBeatsAFieldWithinItsBudget(t *testing.T) {
	const budget = 900
	field, games := strategies(3), 0
	advice, err := Advise(t.Context(), field, 1, budget, Options{Progress: func(done, _ int) { games = done }})
	if err != nil || games > budget || games < budget*9/10 || advice.Lead.Low <= 0 {
		t.Fatalf("%d games gave %+v, %v", games, advice, err)
	}
	// A contest is a second opinion, on other games.
	standings := run(t, Contest{Entries: append(field, advice.Best), Seed: 99, Games: 40}, Options{}).Standings
	if first := standings[0]; first.Name != "Advised" || first.Total/120 < advice.Score.Low-5 || first.Total/120 > advice.Score.High+5 {
		t.Errorf("advice of %+v is followed by %+v", advice.Score, first)
	}
}

func TestAnOwnEntryPlaysTheAdvisedOnesGamesWithinTheBudget(t *testing.T) {
	field, games := strategies(3), 0
	advice, err := AdviseOn(t.Context(), field[1].Name, field, 1, leastBudgetWithOwn, Options{Progress: func(done, _ int) { games = done }})
	if err != nil || games > leastBudgetWithOwn || advice.Own.Entry != field[1] || len(advice.Rivals) != 2 {
		t.Fatalf("%d games gave %+v, %v", games, advice, err)
	}
	// Had it been the advised entry, it would have had just this score.
	a := adviser{field: byName([]Entry{field[0], field[2]}), seed: 1}
	same, _ := a.score(t.Context(), field[1], advice.Games/3)
	if own := advice.Own; own.Score != same.Score || math.Abs(own.Gain.Value-(advice.Score.Value-own.Score.Value)) > 1e-9 {
		t.Errorf("got %+v beside %+v; want a score of %+v", own, advice.Score, same.Score)
	}
}

func TestAdviceDependsOnTheSeedAlone(t *testing.T) {
	field := strategies(2)
	field[0].Name = "ADVISED"
	want, _ := Advise(t.Context(), field, 5, leastBudget, Options{})
	slices.Reverse(field)
	got, err := Advise(t.Context(), field, 5, leastBudget, Options{Executor: lab.Pool{Workers: 5}})
	if err != nil || !reflect.DeepEqual(got, want) || got.Best.Name != "Advised 2" {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestEveryCandidateAndNudgeIsALegalEntry(t *testing.T) {
	random := lab.Seed(1).Rand()
	for range 500 {
		var place []float64
		for range 5 {
			place = append(place, min(max(1.4*random.Float64()-0.2, 0), 1))
		}
		entry := entryAt(place)
		if entryAt(placeOf(entry)) != entry {
			t.Fatalf("%+v does not come back from its place", entry)
		}
		entry.Name = "a"
		effects, nudged := nudges(entry)
		for _, e := range append(nudged, entry) {
			if problems := e.problems(); problems != nil || len(effects) < 7 {
				t.Fatalf("%+v: %v", e, problems)
			}
		}
	}
}

func TestEffectsShowWhatMatters(t *testing.T) {
	a := adviser{field: strategies(3)}
	effects, err := a.effects(t.Context(), Entry{Exp: 60, Eco: 40, SwitchWeek: 200, NewTech: 10, NewExp: 50, NewEco: 40}, 8)
	i := slices.IndexFunc(effects, func(e Effect) bool { return e.Number == "new_tech" && e.To == 0 })
	if err != nil || i < 0 || effects[i].Change.High > -10 {
		t.Errorf("giving up all arms should cost much: %+v, %v", effects, err)
	}
}

func TestMetaReplacesTheWorst(t *testing.T) {
	field := append(strategies(2), Entry{Name: "idle", SwitchWeek: 1})
	history, err := Meta(t.Context(), field, 1, 2, leastBudget, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, rival := range history[1].Rivals {
		names = append(names, rival.Entry.Name)
	}
	if slices.Sort(names); !slices.Equal(names, []string{"Round 1", "tribe 0", "tribe 1"}) {
		t.Errorf("the second round's field is %v", names)
	}
}
