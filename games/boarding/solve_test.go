package boarding

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/lab"
	"github.com/ludoprobe/ludoprobe/odds"
)

// referenceRaid solves a raid of up to 7 marines as a plain Markov chain, one death at a time, in exact fractions.
func referenceRaid(t *rapid.T, ship Ship, squad []int) odds.Dist[int] {
	type state struct {
		decksFought, pendingDeaths, size int
		skills                           [7]int // of the living marines
	}
	start := state{size: len(squad)}
	copy(start.skills[:], squad)
	budget := odds.NewBudget(t.Context(), 1e10, 1<<30)
	ending, err := odds.Solve(budget, odds.Sure(start), func(s state) (odds.Dist[state], error) {
		switch {
		case s.size > 0 && s.pendingDeaths > 0:
			var next odds.Tally[state]
			for victim, skill := range s.skills[:s.size] {
				after := s
				after.pendingDeaths--
				after.size--
				_ = slices.Delete(after.skills[:], victim, victim+1)
				next.Add(after, big.NewInt(int64(deathWeight(skill))))
			}
			return next.Dist(), nil
		case s.size == 0 || s.decksFought == ship.Decks:
			return odds.Dist[state]{}, nil
		}
		bands, _ := Fight(Attack(s.skills[:]), ship.Defence(s.decksFought+1))
		// One die decides both the value of c and the extra loss.
		return odds.Combine(budget, bands, odds.Die(3*extraLossOneIn), func(band Band, roll int) state {
			c := ship.Toll() + roll%3 - 1
			if band == evenBand && roll <= 3 {
				c++
			}
			after := s
			after.decksFought++
			after.pendingDeaths = band.Losses(c)
			return after
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	return odds.Map(ending.States, func(s state) int { return s.size })
}

func TestSolverMatchesReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ship, squad := drawRaid(t, 7)
		want := make([]float64, len(squad)+1)
		for alive, chance := range referenceRaid(t, ship, squad).Floats() {
			want[alive] = chance
		}
		got, err := ship.Raid(t.Context(), squad, Options{})
		if err != nil || !near(got.Bridge(), want, 1e-13) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestSolverMatchesSampling(t *testing.T) {
	tolerance := 4.5 * 0.5 / math.Sqrt(sampleSize) // 4.5 times the largest possible standard error
	raids := rapid.Custom(func(t *rapid.T) raidSpec {
		ship, squad := drawRaid(t, 16)
		return raidSpec{Ship: ship, Squad: squad}
	})
	for seed := range 8 {
		raid := raids.Example(seed)
		exact, err := raid.Ship.solve(t.Context(), raid.Squad)
		if err != nil {
			t.Fatal(err)
		}
		sampled, err := raid.Ship.sample(t.Context(), raid.Squad, Options{Seed: lab.Seed(seed)})
		if err != nil {
			t.Fatal(err)
		}
		for deck, survivors := range exact.Decks {
			sum := 0.0
			for _, chance := range survivors {
				sum += chance
			}
			if !near(survivors, sampled.Decks[deck], tolerance) || math.Abs(sum-1) > 1e-12 {
				t.Errorf("%+v, deck %d: solved %v, sampled %v", raid, deck+1, survivors, sampled.Decks[deck])
			}
		}
	}
}

func TestEveryUnmoddedRaidCanBeSolved(t *testing.T) {
	for _, ship := range classes {
		if !ship.canSolve(distinctSkills(ship.Room(), 1)) {
			t.Errorf("a raid on a %s is sampled", ship.Class)
		}
	}
}
