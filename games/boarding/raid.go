package boarding

import (
	"context"
	"math"

	"github.com/ludoprobe/ludoprobe/lab"
)

// Options control the sampling of a raid that has too many states to solve exactly. The zero value is valid.
type Options struct {
	Seed     lab.Seed
	Executor lab.Executor
	Progress func(done, total int) // may be nil
}

// Raid returns the distribution of survivors after each deck, for a squad that is already inside the ship.
// On an unmodded ship the result is always exact. It is sampled only if a mod allows a larger squad,
// and that squad has many different skills.
func (s Ship) Raid(ctx context.Context, squad []int, options Options) (Outlook, error) {
	if err := s.CheckSquad(squad); err != nil {
		return Outlook{}, err
	}
	if !s.canSolve(squad) {
		return s.sample(ctx, squad, options)
	}
	return s.solve(ctx, squad)
}

// An Outlook is the result of [Ship.Raid].
type Outlook struct {
	Decks []Survivors // the survivors after each deck's fight
	Runs  int         // the number of raids sampled; 0 if the result is exact
}

func newOutlook(decks, marines int) (o Outlook) {
	for range decks {
		o.Decks = append(o.Decks, make(Survivors, marines+1))
	}
	return o
}

func (o Outlook) isSampled() bool { return o.Runs > 0 }

// Bridge returns the survivors who reach the bridge. No marines die in the fight for the bridge itself.
func (o Outlook) Bridge() Survivors { return o.Decks[len(o.Decks)-1] }

// Survivors is a probability distribution: element i is the chance that exactly i marines are alive.
type Survivors []float64

// Mean returns the expected number of survivors.
func (s Survivors) Mean() (mean float64) {
	for alive, chance := range s {
		mean += float64(float64(alive) * chance)
	}
	return mean
}

// AtLeast returns the chance that n or more marines are alive. It is exactly 1 only if fewer is impossible.
func (s Survivors) AtLeast(n int) float64 {
	var fewer, enough float64
	for alive, chance := range s {
		if alive < n {
			fewer += chance
		} else {
			enough += chance
		}
	}
	if fewer == 0 {
		return 1
	}
	return min(enough, math.Nextafter(1, 0))
}

// Outcomes lists each possible number of survivors with its chance.
func (s Survivors) Outcomes() (outcomes []lab.Outcome) {
	for alive, chance := range s {
		if chance > 0 {
			outcomes = append(outcomes, lab.Outcome{Value: float64(alive), Chance: chance})
		}
	}
	if len(outcomes) == 1 {
		outcomes[0].Chance = 1 // correct any rounding error
	}
	return outcomes
}
