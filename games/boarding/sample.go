package boarding

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

const sampledRuns = 200_000

// fight plays one deck, and returns who is left of the squad, which it overwrites.
func (s Ship) fight(random *rand.Rand, deck int, squad []int) []int {
	roll := func(l level) int { return l.low + random.IntN(l.width()) }
	difference := roll(rolled(s.Defence(deck))) - roll(rolled(Attack(squad)))
	band := Band(0)
	for band < Bands-1 && difference <= floors[band] {
		band++
	}
	c := s.Toll() + random.IntN(3) - 1
	if band == evenBand && random.IntN(mishaps) == 0 {
		c++
	}
	for range min(band.Losses(c), len(squad)) {
		// A marine who is picked dies with a chance in proportion to his exposure.
		victim := random.IntN(len(squad))
		for random.IntN(exposure(0)) >= exposure(squad[victim]) {
			victim = random.IntN(len(squad))
		}
		squad[victim] = squad[len(squad)-1]
		squad = squad[:len(squad)-1]
	}
	return squad
}

type sortie struct {
	Ship  Ship
	Squad []int
	Seed  lab.Seed
}

// raids counts how often each number of marines survives each deck.
var raids = lab.Kind[sortie, Outlook]{Name: "boarding.raids", Open: func(s sortie) (lab.Runner[Outlook], error) {
	return func(ctx context.Context, lo, hi int) (Outlook, error) {
		counts := newOutlook(s.Ship.Decks, len(s.Squad))
		for trial := lo; trial < hi; trial++ {
			random, squad := s.Seed.Trial(trial).Rand(), slices.Clone(s.Squad)
			for i, survivors := range counts.Decks {
				squad = s.Ship.fight(random, i+1, squad)
				survivors[len(squad)]++
			}
		}
		return counts, ctx.Err()
	}, nil
}}

func (s Ship) sample(ctx context.Context, squad []int, options Options) (Outlook, error) {
	const step = 5000
	outlook := newOutlook(s.Decks, len(squad))
	batch := lab.Batch{Hi: sampledRuns, Step: step}
	err := raids.Run(ctx, options.Executor, sortie{s, bestFirst(squad), options.Seed}, batch, func(counts Outlook) error {
		for deck, survivors := range counts.Decks {
			for alive, count := range survivors {
				outlook.Decks[deck][alive] += count
			}
		}
		if outlook.Runs += step; options.Progress != nil {
			options.Progress(outlook.Runs, sampledRuns)
		}
		return nil
	})
	for _, survivors := range outlook.Decks {
		for alive := range survivors {
			survivors[alive] /= sampledRuns
		}
	}
	return outlook, err
}

// normal is the factor of a 95% interval.
const normal = 1.96

// Interval returns the 95% interval of one of a sampled outlook's chances (Wilson, 1927).
func (o Outlook) Interval(chance float64) [2]float64 {
	pull := normal * normal / float64(o.Runs)
	margin := math.Sqrt(float64(pull*chance*(1-chance)) + float64(pull*pull/4))
	return [2]float64{max(0, (chance+float64(pull/2)-margin)/(1+pull)), min(1, (chance+float64(pull/2)+margin)/(1+pull))}
}

// MeanInterval returns the 95% interval of how many reach the bridge, in a sampled outlook.
func (o Outlook) MeanInterval() [2]float64 {
	mean, variance := o.Bridge().Mean(), 0.0
	for alive, chance := range o.Bridge() {
		variance += float64((float64(alive) - mean) * (float64(alive) - mean) * chance)
	}
	margin := float64(normal * math.Sqrt(variance/float64(o.Runs-1)))
	return [2]float64{mean - margin, mean + margin}
}
