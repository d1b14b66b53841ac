package training

import (
	"context"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A round is some generations of every population, and then one exam for all. As a batch, it has a trial a population.
type round struct {
	Venue       venue
	Hint        bool
	Seed        lab.Seed
	Generations int
	Heats       int // for each member of a generation
	Length      int // of their trials, in actions
	Populations []contender
}

// A contender is a population with the score of its consensus in the last exam.
type contender struct {
	Members population
	Score   lab.Estimate
}

var rounds = lab.Kind[round, contender]{Name: "bugs.round", Open: func(r round) (lab.Runner[contender], error) {
	g, err := r.Venue.open()
	if err != nil {
		return nil, err
	}
	b := &breeder{arena: newArena(g), allowed: g.allowed(r.Hint), heats: make([]heat, r.Heats), length: r.Length}
	return func(ctx context.Context, index, _ int) (contender, error) {
		members, err := b.evolve(ctx, r.Populations[index].Members, r.Generations, r.Seed.Trial(index))
		if err != nil {
			return contender{}, err
		}
		var sample lab.Sample
		for _, points := range b.scores(members.consensus(), r.Seed.Stream("exam"), 0, r.examTrials()) {
			sample.Add(float64(points))
		}
		return contender{members, sample.Mean(lab.Confidence)}, nil
	}, nil
}}

const mostExamTrials = 100_000

// examTrials grows with the round, since later rounds must tell closer rivals apart.
func (r round) examTrials() int { return min(max(r.Generations*r.Heats*lanes*5, 1000), mostExamTrials) }
