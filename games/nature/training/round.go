package training

import (
	"context"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A roundSpec is some generations of every population, and then one exam for all. As a batch, it has a trial a population.
type roundSpec struct {
	Venue       groundSpec
	Hint        bool
	Seed        lab.Seed
	Generations int
	Heats       int // for each member of a generation
	Length      int // of their trials, in actions
	Populations []scoredPopulation
}

// A scoredPopulation is a population with the score of its consensus in the last exam.
type scoredPopulation struct {
	Members population
	Score   lab.Estimate
}

var roundKind = lab.Kind[roundSpec, scoredPopulation]{Name: "bugs.round", Open: func(r roundSpec) (lab.Runner[scoredPopulation], error) {
	g, err := r.Venue.open()
	if err != nil {
		return nil, err
	}
	b := &breeder{simulator: newSimulator(g), allowed: g.allowedActions(r.Hint), batches: make([]trialBatch, r.Heats), trialLength: r.Length}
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
}}

const maxEvalTrials = 100_000

// evalTrials grows with the round, since later rounds must tell closer rivals apart.
func (r roundSpec) evalTrials() int {
	return min(max(r.Generations*r.Heats*lanes*5, 1000), maxEvalTrials)
}
