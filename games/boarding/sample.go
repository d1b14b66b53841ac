package boarding

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// sampleSize is the number of raids that are simulated when a raid cannot be solved exactly.
const sampleSize = 200_000

// simulateDeck plays the fight for one deck at random, and returns the survivors. It overwrites squad.
func (s Ship) simulateDeck(random *rand.Rand, deck int, squad []int) []int {
	roll := func(r rollRange) int { return r.low + random.IntN(r.size()) }
	defence := roll(rangeOf(s.Defence(deck)))
	attack := roll(rangeOf(Attack(squad)))
	band := Band(0)
	for band < Bands-1 && defence-attack <= bandThresholds[band] {
		band++
	}
	c := s.Toll() + random.IntN(3) - 1
	if band == evenBand && random.IntN(extraLossOneIn) == 0 {
		c++
	}
	for range min(band.Losses(c), len(squad)) {
		// Rejection sampling picks each marine in proportion to their death weight. Skill 0 has the largest.
		victim := random.IntN(len(squad))
		for random.IntN(deathWeight(0)) >= deathWeight(squad[victim]) {
			victim = random.IntN(len(squad))
		}
		squad[victim] = squad[len(squad)-1]
		squad = squad[:len(squad)-1]
	}
	return squad
}

// A raidSpec is what a worker needs to simulate raids.
type raidSpec struct {
	Ship  Ship
	Squad []int
	Seed  lab.Seed
}

// raidKind simulates raids, one per trial. Its Outlook holds counts of raids instead of probabilities.
var raidKind = lab.Kind[raidSpec, Outlook]{Name: "boarding.raids", Open: openRaids}

func openRaids(spec raidSpec) (lab.Runner[Outlook], error) {
	return func(ctx context.Context, lo, hi int) (Outlook, error) {
		counts := newOutlook(spec.Ship.Decks, len(spec.Squad))
		for trial := lo; trial < hi; trial++ {
			random := spec.Seed.Trial(trial).Rand()
			squad := slices.Clone(spec.Squad)
			for i, survivors := range counts.Decks {
				squad = spec.Ship.simulateDeck(random, i+1, squad)
				survivors[len(squad)]++
			}
		}
		return counts, ctx.Err()
	}, nil
}

// Kinds lists the kinds of work that this package submits to an Executor, so that a remote worker can run them.
func Kinds() []lab.AnyKind { return []lab.AnyKind{raidKind.Any()} }

func (s Ship) sample(ctx context.Context, squad []int, options Options) (Outlook, error) {
	const raidsPerRange = 5000
	outlook := newOutlook(s.Decks, len(squad))
	spec := raidSpec{Ship: s, Squad: sortedBestFirst(squad), Seed: options.Seed}
	batch := lab.Batch{Hi: sampleSize, Step: raidsPerRange}
	err := raidKind.Run(ctx, options.Executor, spec, batch, func(counts Outlook) error {
		for deck, survivors := range counts.Decks {
			for alive, count := range survivors {
				outlook.Decks[deck][alive] += count
			}
		}
		outlook.Runs += raidsPerRange
		if options.Progress != nil {
			options.Progress(outlook.Runs, sampleSize)
		}
		return nil
	})
	for _, survivors := range outlook.Decks {
		for alive := range survivors {
			survivors[alive] /= sampleSize
		}
	}
	return outlook, err
}

// Interval returns the 95% confidence interval of a probability taken from this outlook.
// If the outlook is exact, both ends equal the probability.
func (o Outlook) Interval(chance float64) [2]float64 {
	return o.meanInterval(Survivors{1 - chance, chance})
}

// MeanInterval returns the 95% confidence interval of the mean number of marines who reach the bridge.
// If the outlook is exact, both ends equal the mean.
func (o Outlook) MeanInterval() [2]float64 { return o.meanInterval(o.Bridge()) }

// meanInterval returns the interval of the mean of a count, given the fraction of the runs that had each value.
func (o Outlook) meanInterval(fractions Survivors) [2]float64 {
	if o.Runs == 0 {
		return [2]float64{fractions.Mean(), fractions.Mean()}
	}
	var sample lab.Sample
	for value, fraction := range fractions {
		for range int(math.Round(fraction * float64(o.Runs))) {
			sample.Add(float64(value))
		}
	}
	mean := sample.Mean(lab.Confidence)
	return [2]float64{max(mean.Low, 0), mean.High}
}
