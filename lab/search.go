package lab

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
)

const (
	maxRounds         = 6
	maxPopulation     = 32 // candidates in one round
	survivorsPerRound = 4
	finalRoundDivisor = 5 // a fifth of the budget is reserved for the final round

	initialMutationSize = 0.2  // the standard deviation of a child's distance from its parent, in each dimension
	mutationDecay       = 0.65 // the factor by which the mutation size shrinks each round
)

// A Search looks for the candidate with the lowest loss, when the loss can only be estimated by
// trials that are noisy and slow.
//
// It is an evolution strategy. Each round mutates the best candidates of the previous round, and then
// selects by successive halving: all candidates play the same seeds, the worse half is dropped, and the
// rest double their number of trials. The winner was chosen partly for being lucky, so score it again on
// other seeds before reporting it.
type Search[C any] struct {
	// Candidate converts a position in the unit cube to a candidate. Nearby positions should give similar
	// candidates. Candidates for which fmt.Sprint gives the same text count as the same.
	Candidate  func(position []float64) C
	Dimensions int
	Starts     [][]float64 // promising positions to try in the first round

	// Measure plays the seed's trials from lo up to, but not including, hi.
	// For each candidate, it returns the sum of each metric over those trials.
	Measure func(ctx context.Context, candidates []C, seed Seed, lo, hi int) ([][]float64, error)
	// Loss scores a candidate from the means of its metrics. Lower is better.
	Loss func(means []float64) float64

	Seed   Seed
	Budget int // the total number of trials; at least MinBudget
	// Exact means that Measure has no noise. Each candidate is then measured only once,
	// and the rest of the budget is used to refine the best one.
	Exact bool
}

// MinBudget is the smallest budget of a Search. It is enough for one round and the final round.
const MinBudget = 25

// A scoredCandidate is a candidate with its results so far.
type scoredCandidate[C any] struct {
	position  []float64
	candidate C
	sums      []float64
	trials    int
	loss      float64
}

func sortByLoss[C any](candidates []*scoredCandidate[C]) {
	slices.SortStableFunc(candidates, func(a, b *scoredCandidate[C]) int { return cmp.Compare(a.loss, b.loss) })
}

// A searchState is a Search in progress.
type searchState[C any] struct {
	Search[C]
	spent int                            // trials
	cache map[string]*scoredCandidate[C] // the candidates that have played the current seeds, by their text
}

// Run returns the best candidate that it finds.
func (s Search[C]) Run(ctx context.Context) (winner C, err error) {
	if s.Dimensions < 1 || s.Budget < MinBudget {
		return winner, fmt.Errorf("a search needs something to vary, and a budget of at least %d trials", MinBudget)
	}
	state := searchState[C]{Search: s, cache: map[string]*scoredCandidate[C]{}}
	random := s.Seed.Stream("breeding").Rand()
	rounds := min(s.Budget/MinBudget, maxRounds)
	roundBudget := (s.Budget - s.Budget/finalRoundDivisor) / rounds
	population := min(maxPopulation, roundBudget*2/5)

	starts := s.Starts[:min(len(s.Starts), population/3)]
	positions := slices.Concat(starts, latinHypercube(random, population, s.Dimensions))[:population]
	mutationSize := initialMutationSize
	var best []*scoredCandidate[C]
	for round := range rounds {
		best, err = state.successiveHalving(ctx, positions, round, roundBudget, survivorsPerRound)
		if err != nil {
			return winner, err
		}
		positions = nextGeneration(random, best, population, mutationSize)
		mutationSize *= mutationDecay
	}

	finalists := positions[:len(best)+1] // the survivors and their centroid
	best, err = state.successiveHalving(ctx, finalists, rounds, s.Budget-state.spent, 2)
	if err == nil && s.Exact {
		best, err = state.refine(ctx, random)
	}
	if err != nil {
		return winner, err
	}
	return best[0].candidate, nil
}

// successiveHalving drops the worse half of the candidates until at most keep are left, and returns
// those, best first. It spends at most budget trials, except that every candidate plays at least one.
func (s *searchState[C]) successiveHalving(
	ctx context.Context, positions [][]float64, round, budget, keep int,
) ([]*scoredCandidate[C], error) {
	if !s.Exact {
		clear(s.cache) // each round has new seeds, so that no candidate stays ahead by luck
	}
	remaining := s.distinctCandidates(positions)

	halve := func(size int) int { return max((size+1)/2, keep) }
	// unitCost is the total number of trials if the first stage plays one trial of each candidate.
	unitCost := len(remaining)
	for size, trials := len(remaining), 1; size > keep; trials *= 2 {
		size = halve(size)
		unitCost += size * trials
	}
	seed := s.Seed.Stream("racing").Trial(round)
	for trials := max(budget/unitCost, 1); ; trials *= 2 {
		if err := s.evaluate(ctx, remaining, seed, trials); err != nil {
			return nil, err
		}
		sortByLoss(remaining)
		if len(remaining) <= keep {
			return remaining, nil
		}
		remaining = remaining[:halve(len(remaining))]
	}
}

// distinctCandidates returns the candidates at the positions, without duplicates, with any cached results.
func (s *searchState[C]) distinctCandidates(positions [][]float64) (distinct []*scoredCandidate[C]) {
	for _, position := range positions {
		candidate := s.Candidate(position)
		key := fmt.Sprint(candidate)
		if s.cache[key] == nil {
			s.cache[key] = &scoredCandidate[C]{position: position, candidate: candidate}
		}
		if !slices.Contains(distinct, s.cache[key]) {
			distinct = append(distinct, s.cache[key])
		}
	}
	return distinct
}

// evaluate plays each candidate until it has the given number of trials, and updates its loss.
func (s *searchState[C]) evaluate(ctx context.Context, all []*scoredCandidate[C], seed Seed, trials int) error {
	if s.Exact {
		trials = 1
	}
	var pending []*scoredCandidate[C]
	var candidates []C
	for _, c := range all {
		if c.trials != trials {
			pending = append(pending, c)
			candidates = append(candidates, c.candidate)
		}
	}
	if len(pending) == 0 {
		return nil
	}
	sums, err := s.Measure(ctx, candidates, seed, pending[0].trials, trials)
	if err != nil {
		return err
	}
	for i, c := range pending {
		for metric, earlierSum := range c.sums {
			sums[i][metric] += earlierSum
		}
		means := make([]float64, len(sums[i]))
		for metric, sum := range sums[i] {
			means[metric] = sum / float64(trials)
		}
		s.spent += trials - c.trials
		c.sums = sums[i]
		c.trials = trials
		c.loss = s.Loss(means)
	}
	return nil
}

// nextGeneration returns the survivors' positions, then their centroid, then mutated copies of those.
// The centroid averages out the survivors' luck, so it is often better than any of them.
func nextGeneration[C any](
	random *rand.Rand, survivors []*scoredCandidate[C], size int, mutationSize float64,
) [][]float64 {
	var positions [][]float64
	centroid := make([]float64, len(survivors[0].position))
	for _, c := range survivors {
		positions = append(positions, c.position)
		for i, x := range c.position {
			centroid[i] += x / float64(len(survivors))
		}
	}
	positions = append(positions, centroid)
	parents := len(positions)
	for len(positions) < size {
		child := slices.Clone(positions[random.IntN(parents)])
		for i := range child {
			child[i] = clampToUnit(child[i] + float64(mutationSize*approxNormal(random)))
		}
		positions = append(positions, child)
	}
	return positions
}

func clampToUnit(x float64) float64 { return min(max(x, 0), 1) }

// refine spends the rest of an exact search's budget on local optimisation. It returns the best candidate first.
func (s *searchState[C]) refine(ctx context.Context, random *rand.Rand) ([]*scoredCandidate[C], error) {
	best, err := s.differentialEvolution(ctx, random)
	if err != nil {
		return nil, err
	}
	return s.compassSearch(ctx, best)
}

// selectBest returns the best candidates at the positions, best first. It is only for exact searches.
func (s *searchState[C]) selectBest(ctx context.Context, positions [][]float64, keep int) ([]*scoredCandidate[C], error) {
	return s.successiveHalving(ctx, positions, 0, 0, keep)
}

// differentialEvolution (Storn and Price, 1997) moves good candidates by the difference between two others.
// Good candidates tend to lie along a valley of the loss, so such steps follow it even if it is diagonal.
func (s *searchState[C]) differentialEvolution(ctx context.Context, random *rand.Rand) ([]*scoredCandidate[C], error) {
	// In a small search space most children are already cached, so the budget alone would not end the loop.
	const maxGenerations = 100
	population := 6 * s.Dimensions
	var best []*scoredCandidate[C]
	for _, key := range slices.Sorted(maps.Keys(s.cache)) {
		best = append(best, s.cache[key])
	}
	sortByLoss(best)
	best = best[:min(population, len(best))]

	randomParent := func() []float64 { return best[random.IntN(len(best))].position }
	for generation := 0; generation < maxGenerations && s.spent+population <= s.Budget*4/5; generation++ {
		var positions [][]float64
		for _, c := range best {
			positions = append(positions, c.position)
		}
		for range population {
			child := slices.Clone(randomParent())
			from := randomParent()
			to := randomParent()
			weight := 0.5 + float64(random.Float64())
			for i := range child {
				child[i] = clampToUnit(child[i] + float64(weight*(to[i]-from[i])))
			}
			positions = append(positions, child)
		}
		var err error
		best, err = s.selectBest(ctx, positions, population)
		if err != nil {
			return nil, err
		}
	}
	return best, nil
}

// compassSearch tries a step in both directions along each dimension, and moves to the best result.
// When no step is an improvement, it halves the step size.
func (s *searchState[C]) compassSearch(ctx context.Context, best []*scoredCandidate[C]) ([]*scoredCandidate[C], error) {
	for step := 0.5; step > 1e-9 && s.spent+2*s.Dimensions <= s.Budget; {
		current := best[0]
		positions := [][]float64{current.position}
		for dimension := range s.Dimensions {
			for _, offset := range []float64{-step, step} {
				position := slices.Clone(current.position)
				position[dimension] = clampToUnit(position[dimension] + offset)
				positions = append(positions, position)
			}
		}
		var err error
		best, err = s.selectBest(ctx, positions, 1)
		if err != nil {
			return nil, err
		}
		if best[0] == current {
			step /= 2
		}
	}
	return best, nil
}
