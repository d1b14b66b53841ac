package lab

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
)

// The shape of a search.
const (
	mostRounds = 6
	fieldSize  = 32 // candidates in a round
	finalists  = 4  // that a round passes on
	finalShare = 5  // one part in this many of the budget is kept for the final

	// Offspring lie about this far from a parent at first, and nearer by the factor each round.
	firstReach, closingIn = 0.2, 0.65
)

// A Search looks for the candidate with the least loss, where trials are noisy and cost time.
//
// Each round breeds candidates near the last round's best, and races them: all play the same
// seeds, then the worse half is dropped and the rest play as many again. The winner was picked
// for its luck as well as its merit, so score it again on other seeds before reporting it.
type Search[C any] struct {
	// Candidate turns a place in the unit cube into a candidate. Near places should give alike ones,
	// and those that print alike count as one.
	Candidate  func(place []float64) C
	Dimensions int
	Starts     [][]float64 // places that are worth a try

	// Measure returns, for each candidate, the sums of some figures over the seed's trials from lo up to hi.
	Measure func(ctx context.Context, candidates []C, seed Seed, lo, hi int) ([][]float64, error)
	// Loss judges a candidate by the means of those figures.
	Loss func(means []float64) float64

	Seed   Seed
	Budget int // trials in all; at least MinBudget
	// Exact says that one trial tells all. No candidate is then measured twice, and the best is polished.
	Exact bool
}

// MinBudget is the fewest trials with which a Search can hold one round and a final.
const MinBudget = 25

// A runner is a candidate in a race.
type runner[C any] struct {
	place     []float64
	candidate C
	sums      []float64
	trials    int
	loss      float64
}

// A searcher is a Search under way.
type searcher[C any] struct {
	Search[C]
	spent int
	known map[string]*runner[C] // those that have played the seeds now in use
}

// Run returns the best candidate that it finds.
func (s Search[C]) Run(ctx context.Context) (winner C, err error) {
	if s.Dimensions < 1 || s.Budget < MinBudget {
		return winner, fmt.Errorf("a search needs something to vary, and a budget of at least %d trials", MinBudget)
	}
	search := searcher[C]{Search: s, known: map[string]*runner[C]{}}
	random := s.Seed.Stream("breeding").Rand()
	rounds := min(s.Budget/MinBudget, mostRounds)
	share := (s.Budget - s.Budget/finalShare) / rounds
	size := min(fieldSize, share*2/5)

	places := append(slices.Clone(s.Starts[:min(len(s.Starts), size/3)]), latinHypercube(random, size, s.Dimensions)...)[:size]
	var leaders []*runner[C]
	for round, reach := 0, firstReach; round < rounds; round, reach = round+1, reach*closingIn {
		if leaders, err = search.race(ctx, places, round, share, finalists); err != nil {
			return winner, err
		}
		places = breed(random, leaders, size, reach)
	}
	// The leaders and their centre come first among the places.
	leaders, err = search.race(ctx, places[:len(leaders)+1], rounds, s.Budget-search.spent, 2)
	if err == nil && s.Exact {
		leaders, err = search.polish(ctx, random)
	}
	if err != nil {
		return winner, err
	}
	return leaders[0].candidate, nil
}

// race spends up to a budget on the places, and returns the last few, best first.
func (s *searcher[C]) race(ctx context.Context, places [][]float64, round, budget, few int) ([]*runner[C], error) {
	if !s.Exact {
		clear(s.known) // new seeds, so that none leads for long by luck
	}
	var field []*runner[C]
	for _, place := range places {
		candidate := s.Candidate(place)
		name := fmt.Sprint(candidate)
		if s.known[name] == nil {
			s.known[name] = &runner[C]{place: place, candidate: candidate}
		}
		if !slices.Contains(field, s.known[name]) {
			field = append(field, s.known[name])
		}
	}

	halved := func(size int) int { return max((size+1)/2, few) }
	cost := len(field) // of the whole race, for each trial of its first heat
	for size, trials := len(field), 1; size > few; size, trials = halved(size), 2*trials {
		cost += halved(size) * trials
	}
	for trials := max(budget/cost, 1); ; trials *= 2 {
		if err := s.heat(ctx, field, s.Seed.Stream("racing").Trial(round), trials); err != nil {
			return nil, err
		}
		if len(field) <= few {
			return field, nil
		}
		field = field[:halved(len(field))]
	}
}

// heat brings every runner up to a number of trials, and sorts them by their losses.
func (s *searcher[C]) heat(ctx context.Context, field []*runner[C], seed Seed, trials int) error {
	if s.Exact {
		trials = 1
	}
	behind := slices.DeleteFunc(slices.Clone(field), func(r *runner[C]) bool { return r.trials == trials })
	if len(behind) > 0 {
		var candidates []C
		for _, r := range behind {
			candidates = append(candidates, r.candidate)
		}
		sums, err := s.Measure(ctx, candidates, seed, behind[0].trials, trials)
		if err != nil {
			return err
		}
		for i, r := range behind {
			means := make([]float64, len(sums[i]))
			for figure, sum := range r.sums {
				sums[i][figure] += sum
			}
			for figure, sum := range sums[i] {
				means[figure] = sum / float64(trials)
			}
			s.spent += trials - r.trials
			r.sums, r.trials, r.loss = sums[i], trials, s.Loss(means)
		}
	}
	slices.SortStableFunc(field, func(a, b *runner[C]) int { return cmp.Compare(a.loss, b.loss) })
	return nil
}

// breed returns the leaders' places, their centre, and then offspring of those.
// The centre averages their luck away, so it is often better than any of them.
func breed[C any](random *rand.Rand, leaders []*runner[C], size int, reach float64) (places [][]float64) {
	centre := make([]float64, len(leaders[0].place))
	for _, r := range leaders {
		places = append(places, r.place)
		for i, x := range r.place {
			centre[i] += x / float64(len(leaders))
		}
	}
	places = append(places, centre)
	for parents := len(places); len(places) < size; {
		child := slices.Clone(places[random.IntN(parents)])
		for i := range child {
			child[i] = min(max(child[i]+float64(reach*bell(random)), 0), 1)
		}
		places = append(places, child)
	}
	return places
}
