package retreat

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

type verdict struct {
	Flees    bool
	Strength int
	Opponent int `json:"opponent_strength"`
}

func readCases(t *testing.T) (battles []Battle, verdicts []map[Rules]verdict) {
	var cases []struct {
		Battle                  json.RawMessage
		Article, Reconstruction verdict
	}
	data, err := os.ReadFile("testdata/cases.json")
	err = errors.Join(err, json.Unmarshal(data, &cases))
	for _, c := range cases {
		b := NewBattle()
		err = errors.Join(err, json.Unmarshal(c.Battle, &b))
		battles = append(battles, b)
		verdicts = append(verdicts, map[Rules]verdict{{}: c.Article, {Reconstruction: true}: c.Reconstruction})
	}
	if err != nil {
		t.Fatal(err)
	}
	return battles, verdicts
}

func TestCases(t *testing.T) {
	battles, verdicts := readCases(t)
	for i, b := range battles {
		for rules, want := range verdicts[i] {
			d, err := b.Decide(rules)
			got := verdict{d.Flees, d.AI.Total, d.Opponent.Total}
			reachesThreshold := d.TooStrong > 0 && d.Opponent.Total >= d.TooStrong
			if err != nil || got != want || d.Flees != reachesThreshold {
				t.Errorf("case %d, %+v: got %+v, %v; want %+v", i, rules, d, err, want)
			}
		}
	}
}

func TestStrength(t *testing.T) {
	dragon := []Stack{{"dragon", 1, true}} // 38921
	for name, c := range map[string]struct {
		side Side
		town bool
		want int
	}{
		"float32 rounds down":      {Side{Army: []Stack{{"peasant", 50, true}}}, false, 1412},
		"k times mu is a float32":  {Side{Army: []Stack{{"griffin", 200, true}}}, false, 449311},
		"no hero, so no bonus":     {Side{Army: dragon, Attack: 9, Luck: 3, Spells: map[string]int{"storm": 5}}, false, 38921},
		"no hero, in a town":       {Side{Army: dragon}, true, 42813},
		"no spell costs 3":         {Side{Army: dragon, Hero: true}, false, 38918},
		"stats past the table":     {Side{Army: dragon, Hero: true, Attack: 30}, false, 111314 - 3},
		"power 9":                  {Side{Army: dragon, Hero: true, Power: 9, Spells: map[string]int{"storm": 1}}, false, 38921 + 527},
		"power 20":                 {Side{Army: dragon, Hero: true, Power: 20, Spells: map[string]int{"storm": 2, "haste": 1}}, false, 38921 + 900 + 2890},
		"power past the table":     {Side{Army: dragon, Hero: true, Power: 77, Spells: map[string]int{"fireball": 1}}, false, 38921 + 2500},
		"charges meet the cap":     {Side{Army: dragon, Hero: true, Power: 3, Spells: map[string]int{"haste": 99}}, false, 38921 + 3150},
		"magic outweighs the army": {Side{Army: []Stack{{"peasant", 7, true}}, Hero: true, Power: 3, Spells: map[string]int{"haste": 1}}, false, 126 + 157},
	} {
		if got := c.side.strength(c.town); got.Total != c.want {
			t.Errorf("%s: got %+v; want %d", name, got, c.want)
		}
	}
}

func TestAnExactTieFleesOnlyInTheArticle(t *testing.T) {
	_, article := Rules{}.compareStrengths(5005, 27950, 14)
	_, weaker := Rules{}.compareStrengths(5005, 27949, 14)
	_, reconstruction := Rules{Reconstruction: true}.compareStrengths(5005, 27950, 14)
	if !article || weaker || reconstruction {
		t.Errorf("got %v, %v and %v", article, weaker, reconstruction)
	}
}

func TestLimitsAgreeWithDecide(t *testing.T) {
	battles, _ := readCases(t)
	random := lab.Seed(1).Rand()
	for i, b := range battles {
		rules := Rules{Reconstruction: i%2 == 0, Milder: i%3 == 0}
		limits, _ := b.Limits(rules)
		stack := random.IntN(len(limits))
		counts := []int{1, 1 + random.IntN(50), 1 + random.IntN(5000), MaxCount}
		for _, r := range limits[stack].Stays {
			counts = append(counts, max(r[0]-1, 1), max(r[1], 1), min(r[1]+1, MaxCount))
		}
		for _, count := range counts {
			b.Opponent.Army[stack].Count = count
			stays := slices.ContainsFunc(limits[stack].Stays, func(r [2]int) bool { return r[0] <= count && count <= r[1] })
			if d, err := b.Decide(rules); err != nil || d.Flees == stays {
				t.Errorf("case %d: %+v is wrong at %d: %v", i, limits[stack], count, err)
			}
		}
	}
}

func TestNamesIgnoreCaseAndPlurals(t *testing.T) {
	for given, want := range map[string]string{
		"WOLVES": "wolf", "dwarfs": "dwarf", "Pikemen": "pikeman", "cyclopes": "cyclops", "cyclopses": "cyclops",
		"phoenixes": "phoenix", "cavalries": "cavalry", "genies": "genie",
	} {
		if _, got := tables().creatures.get(given); got != want {
			t.Errorf("%s is taken for %s", given, got)
		}
	}
	for _, name := range tables().spells.names {
		if _, got := tables().spells.get(strings.ToUpper(name)); got != name {
			t.Errorf("%s is taken for %s", name, got)
		}
	}
	if _, got := tables().artifacts.get("witch’s  broach"); got != "Witch's Broach" {
		t.Errorf("got %s", got)
	}
}

func TestModel(t *testing.T) {
	values, _ := Model().Schema().Values("ai_count=1")
	solution, err := Model().Solve(t.Context(), values)
	trial, _ := Model().Bind(values)
	metrics := make([]float64, 5)
	if err := errors.Join(err, trial(t.Context(), 1, metrics)); err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{1, 9160.0 / (9160 + 11*38918), 0.18, 916, 38918} {
		if metrics[i] != want || solution.Metrics[i][0].Value != want {
			t.Errorf("metric %d is %v and %v; want %v", i, metrics[i], solution.Metrics[i], want)
		}
	}
}
