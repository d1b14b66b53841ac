package boarding

import (
	"context"
	"math"

	"github.com/ludoprobe/ludoprobe/lab"
)

// Options say how a raid is sampled, if it has too many states to be solved. The zero value will do.
type Options struct {
	Seed     lab.Seed
	Executor lab.Executor
	Progress func(done, total int)
}

// An Outlook is how a raid may go.
type Outlook struct {
	Decks []Survivors // after each deck's fight
	Runs  int         // how many raids were sampled; 0 if it was solved
}

// Bridge returns who reaches the bridge. The fight for it costs no marines.
func (o Outlook) Bridge() Survivors { return o.Decks[len(o.Decks)-1] }

// Survivors are the chances that 0, 1, 2… marines are alive.
type Survivors []float64

// Mean returns how many are expected to be alive.
func (s Survivors) Mean() (mean float64) {
	for alive, chance := range s {
		mean += float64(float64(alive) * chance)
	}
	return mean
}

// AtLeast returns the chance that so many or more are alive. It is 1 only if fewer cannot be.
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

// Raid returns the odds of a squad that has got in, deck by deck. Any squad is solved on a ship as the
// game has it. Only a mod's larger ones, with marines of many different skills, have to be sampled.
func (s Ship) Raid(ctx context.Context, squad []int, options Options) (Outlook, error) {
	if err := s.CheckSquad(squad); err != nil {
		return Outlook{}, err
	}
	if !s.canSolve(squad) {
		return s.sample(ctx, squad, options)
	}
	return s.solve(ctx, squad)
}

func newOutlook(decks, marines int) (o Outlook) {
	for range decks {
		o.Decks = append(o.Decks, make(Survivors, marines+1))
	}
	return o
}
