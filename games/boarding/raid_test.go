package boarding

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/big"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/odds"
)

// TestMain fixes the seed, so that a failure repeats. Give -rapid.seed=0 to try new raids.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func near(a, b []float64, within float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) <= within })
}

func TestCases(t *testing.T) {
	var cases []struct {
		Ship
		Attack, Defence int
		Bands           []string
		Marines         []int
		Survivors       []float64
		IfTheyFall      []float64 `json:"survivors_if_defenders_fall"`
	}
	data, err := os.ReadFile("testdata/cases.json")
	if err := errors.Join(err, json.Unmarshal(data, &cases)); err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		bands, _ := Fight(c.Attack, c.Defence)
		for band, want := range c.Bands {
			if got := bands.Chance(Band(band)).String(); got != want {
				t.Errorf("case %d: %v has chance %s; want %s", i, Band(band), got, want)
			}
		}
		ship, _ := NewShip(c.Class, c.Race)
		ship.Lasers, ship.EnemySkill = c.Lasers, c.EnemySkill
		for fall, want := range map[bool][]float64{false: c.Survivors, true: c.IfTheyFall} {
			if ship.DefendersFall = fall; want == nil {
				continue
			}
			if got, err := ship.Raid(t.Context(), c.Marines, Options{}); err != nil || !near(got.Bridge(), want, 1e-12) {
				t.Errorf("case %d: got %v, %v; want %v", i, got, err, want)
			}
		}
	}
}

func TestClosedFormCountsEveryPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		attack := rapid.IntRange(0, 2500).Draw(t, "attack")
		defence := max(0, attack+rapid.IntRange(-700, 700).Draw(t, "lead"))
		var want [Bands]int
		for a := rolled(attack).low; a <= rolled(attack).high; a++ {
			for d := rolled(defence).low; d <= rolled(defence).high; d++ {
				x := d - a
				want[slices.Index([]bool{x > 550, x >= 401, x >= 151, x >= 41, x >= -40, x >= -150, x >= -400, x >= -550, true}, true)]++
			}
		}
		if got := pairsByBand(attack, defence); got != want {
			t.Fatalf("got %v; want %v", got, want)
		}
	})
}

func drawRaid(t *rapid.T, mostMarines int) (Ship, []int) {
	ship, _ := NewShip("M6", rapid.SampledFrom(races[:4]).Draw(t, "race"))
	ship.Decks, ship.MaxMarines = rapid.IntRange(1, 6).Draw(t, "decks"), rapid.IntRange(0, mostMarines-1).Draw(t, "max marines")
	ship.Lasers, ship.DefendersFall = rapid.Bool().Draw(t, "lasers"), rapid.Bool().Draw(t, "fall")
	ship.EnemySkill = rapid.IntRange(0, 900).Draw(t, "enemy skill")
	skill := rapid.OneOf(rapid.IntRange(0, MaxSkill), rapid.SampledFrom([]int{100, 91, 90}))
	return ship, rapid.SliceOfN(skill, (ship.Room()+1)/2, ship.Room()).Draw(t, "squad")
}

// plainRaid is the rules as a chain of states, one death at a time, in exact fractions.
func plainRaid(t *rapid.T, ship Ship, squad []int) odds.Dist[int] {
	type state struct {
		fought, dying, size int
		skills              [7]int // of the living
	}
	budget, start := odds.NewBudget(t.Context(), 1e10, 1<<30), state{size: len(squad)}
	copy(start.skills[:], squad)
	ending, err := odds.Solve(budget, odds.Sure(start), func(s state) (odds.Dist[state], error) {
		switch {
		case s.size > 0 && s.dying > 0:
			var next odds.Tally[state]
			for victim, skill := range s.skills[:s.size] {
				after := state{s.fought, s.dying - 1, s.size - 1, s.skills}
				_ = slices.Delete(after.skills[:], victim, victim+1)
				next.Add(after, big.NewInt(int64(exposure(skill))))
			}
			return next.Dist(), nil
		case s.size == 0 || s.fought == ship.Decks:
			return odds.Dist[state]{}, nil
		}
		bands, _ := Fight(Attack(s.skills[:]), ship.Defence(s.fought+1))
		return odds.Combine(budget, bands, odds.Die(3*mishaps), func(band Band, roll int) state {
			c := ship.Toll() + roll%3 - 1
			if band == evenBand && roll <= 3 {
				c++
			}
			return state{s.fought + 1, band.Losses(c), s.size, s.skills}
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	return odds.Map(ending.States, func(s state) int { return s.size })
}

func TestSolverAgreesWithThePlainRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ship, squad := drawRaid(t, 7)
		want := make([]float64, len(squad)+1)
		for alive, chance := range plainRaid(t, ship, squad).Floats() {
			want[alive] = chance
		}
		got, err := ship.Raid(t.Context(), squad, Options{})
		if err != nil || !near(got.Bridge(), want, 1e-13) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestSolverAgreesWithSampling(t *testing.T) {
	raids := rapid.Custom(func(t *rapid.T) sortie { ship, squad := drawRaid(t, 16); return sortie{Ship: ship, Squad: squad} })
	for seed := range 8 {
		raid := raids.Example(seed)
		solved, _ := raid.Ship.solve(t.Context(), raid.Squad)
		sampled, _ := raid.Ship.sample(t.Context(), raid.Squad, Options{Seed: lab.Seed(seed)})
		for deck, survivors := range solved.Decks {
			sum := 0.0
			for _, chance := range survivors {
				sum += chance
			}
			if !near(survivors, sampled.Decks[deck], 4.5*0.5/math.Sqrt(sampledRuns)) || math.Abs(sum-1) > 1e-12 {
				t.Errorf("%+v, deck %d: solved %v, sampled %v", raid, deck+1, survivors, sampled.Decks[deck])
			}
		}
	}
}

func TestEveryUnmoddedRaidIsSolved(t *testing.T) {
	for _, ship := range classes {
		if !ship.canSolve(unlike(ship.Room())) {
			t.Errorf("a raid on a %s is sampled", ship.Class)
		}
	}
}

func unlike(marines int) (squad []int) {
	for i := range marines {
		squad = append(squad, MaxSkill-i)
	}
	return squad
}

func TestModelSamplesWhatItSolves(t *testing.T) {
	values, _ := Model().Schema().Values("class=m6", "skill=80")
	solution, err := Model().Solve(t.Context(), values)
	trial, err2 := Model().Bind(values)
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	samples, metrics := make([]lab.Sample, 2), make([]float64, 2)
	for i := range 20_000 {
		_ = trial(t.Context(), lab.Seed(1).Trial(i), metrics)
		samples[0].Add(metrics[0])
		samples[1].Add(metrics[1])
	}
	for i, outcomes := range solution.Metrics {
		mean := 0.0
		for _, o := range outcomes {
			mean += o.Value * o.Chance
		}
		if got := samples[i].Mean(0.9999); mean < got.Low || mean > got.High {
			t.Errorf("metric %d is %v solved, and %v sampled", i, mean, got)
		}
	}
}

func BenchmarkRaidOfUnlikeMarines(b *testing.B) {
	xenon, _ := NewShip("M2", "Xenon")
	manned, _ := NewShip("M2", "Argon")
	manned.EnemySkill = 1400
	for _, ship := range []Ship{xenon, manned} {
		for _, gap := range []int{1, 2, 5} {
			squad := unlike(21)
			for i := range squad {
				squad[i] = MaxSkill - i*gap
			}
			b.Run(fmt.Sprint(ship.Race, "/", gap), func(b *testing.B) {
				for b.Loop() {
					_, _ = ship.Raid(b.Context(), squad, Options{})
				}
			})
		}
	}
}
