package boarding

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// TestMain fixes rapid's seed, so that failures are reproducible. Pass -rapid.seed=0 to test other raids.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func near(a, b []float64, tolerance float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) <= tolerance })
}

// drawRaid returns a random ship with room for at most maxSquad marines, and a squad that fits.
func drawRaid(t *rapid.T, maxSquad int) (Ship, []int) {
	ship, _ := NewShip("M6", rapid.SampledFrom(races[:4]).Draw(t, "race"))
	ship.Decks = rapid.IntRange(1, 6).Draw(t, "decks")
	ship.MaxMarines = rapid.IntRange(0, maxSquad-1).Draw(t, "max marines")
	ship.Lasers = rapid.Bool().Draw(t, "lasers")
	ship.DefendersFall = rapid.Bool().Draw(t, "fall")
	ship.EnemySkill = rapid.IntRange(0, 900).Draw(t, "enemy skill")
	skill := rapid.OneOf(rapid.IntRange(0, MaxSkill), rapid.SampledFrom([]int{100, 91, 90}))
	return ship, rapid.SliceOfN(skill, (ship.Room()+1)/2, ship.Room()).Draw(t, "squad")
}

// distinctSkills returns a squad whose skills descend from MaxSkill in equal steps.
func distinctSkills(marines, step int) (squad []int) {
	for i := range marines {
		squad = append(squad, MaxSkill-i*step)
	}
	return squad
}

// Each case is either one fight (with bands) or a whole raid (with survivors).
func TestKnownFightsAndRaids(t *testing.T) {
	var cases []struct {
		Ship
		Attack, Defence int
		Bands           []string
		Marines         []int
		Survivors       []float64
		IfDefendersFall []float64 `json:"survivors_if_defenders_fall"`
	}
	data, err := os.ReadFile("testdata/cases.json")
	if err := errors.Join(err, json.Unmarshal(data, &cases)); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for i, c := range cases {
		bands, _ := Fight(c.Attack, c.Defence)
		for band, want := range c.Bands {
			if got := bands.Chance(Band(band)).String(); got != want {
				t.Errorf("case %d: %v has chance %s; want %s", i, Band(band), got, want)
			}
		}
		ship, _ := NewShip(c.Class, c.Race)
		ship.Lasers = c.Lasers
		ship.EnemySkill = c.EnemySkill
		for defendersFall, want := range map[bool][]float64{false: c.Survivors, true: c.IfDefendersFall} {
			if want == nil {
				continue
			}
			ship.DefendersFall = defendersFall
			got, err := ship.Raid(t.Context(), c.Marines, Options{})
			if err != nil || !near(got.Bridge(), want, 1e-12) {
				t.Errorf("case %d: got %v, %v; want %v", i, got, err, want)
			}
		}
	}
}

func BenchmarkRaidWithDistinctSkills(b *testing.B) {
	xenon, _ := NewShip("M2", "Xenon")
	manned, _ := NewShip("M2", "Argon")
	manned.EnemySkill = 1400
	for _, ship := range []Ship{xenon, manned} {
		for _, step := range []int{1, 2, 5} {
			squad := distinctSkills(21, step)
			b.Run(fmt.Sprint(ship.Race, "/", step), func(b *testing.B) {
				for b.Loop() {
					_, _ = ship.Raid(b.Context(), squad, Options{})
				}
			})
		}
	}
}
