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

// Kinds lists the work that this package gives to an Executor, for a worker on another machine.
func Kinds() []lab.AnyKind { return []lab.AnyKind{raids.Any()} }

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

// Interval returns the 95% interval of one of the outlook's chances. If it was solved, that has no width.
func (o Outlook) Interval(chance float64) [2]float64 {
	return o.interval(Survivors{1 - chance, chance})
}

// MeanInterval returns the 95% interval of how many reach the bridge. If the outlook was solved, that has no width.
func (o Outlook) MeanInterval() [2]float64 { return o.interval(o.Bridge()) }

// interval is that of the mean of a count, from the share of the runs that gave each value.
func (o Outlook) interval(shares Survivors) [2]float64 {
	if o.Runs == 0 {
		return [2]float64{shares.Mean(), shares.Mean()}
	}
	var sample lab.Sample
	for value, share := range shares {
		for range int(math.Round(share * float64(o.Runs))) {
			sample.Add(float64(value))
		}
	}
	mean := sample.Mean(lab.Confidence)
	return [2]float64{max(mean.Low, 0), mean.High}
}
