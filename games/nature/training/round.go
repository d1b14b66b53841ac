package training

import (
	"context"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A roundSpec describes one round of training: each population evolves for some generations, and then all are scored
// on the same trials. Each population is one trial of the round's lab.Batch. The field names are part of the format
// that is sent to workers.
type roundSpec struct {
	Venue       groundSpec // the preset and the genome layout
	Hint        bool
	Seed        lab.Seed
	Generations int
	Heats       int // the number of trial batches that each member plays in a generation
	Length      int // the number of actions in each of those trials
	Populations []scoredPopulation
}

// A scoredPopulation is a population, with the score of its consensus strategy at the end of the latest round.
type scoredPopulation struct {
	Members population
	Score   lab.Estimate
}

var roundKind = lab.Kind[roundSpec, scoredPopulation]{Name: "bugs.round", Open: openRound}

func openRound(r roundSpec) (lab.Runner[scoredPopulation], error) {
	g, err := r.Venue.open()
	if err != nil {
		return nil, err
	}
	b := &breeder{
		simulator: newSimulator(g), allowed: g.allowedActions(r.Hint),
		batches: make([]trialBatch, r.Heats), trialLength: r.Length,
	}
	return func(ctx context.Context, index, _ int) (scoredPopulation, error) {
		members, err := b.evolve(ctx, r.Populations[index].Members, r.Generations, r.Seed.Trial(index))
		if err != nil {
			return scoredPopulation{}, err
		}
		var sample lab.Sample
		for _, points := range b.scores(members.consensus(), r.Seed.Stream("exam"), 0, r.evalTrials()) {
			sample.Add(float64(points))
		}
		return scoredPopulation{members, sample.Mean(lab.Confidence)}, nil
	}, nil
}

const maxEvalTrials = 100_000

// evalTrials returns how many trials score each population. Later rounds use more, because the differences between
// their populations are smaller.
func (r roundSpec) evalTrials() int {
	return min(max(r.Generations*r.Heats*lanes*5, 1000), maxEvalTrials)
}
