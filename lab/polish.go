package lab

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"
)

// polish spends what is left of an exact search's budget, and returns the best.
func (s *searcher[C]) polish(ctx context.Context, random *rand.Rand) ([]*runner[C], error) {
	best, err := s.followValley(ctx, random)
	if err != nil {
		return nil, err
	}
	return s.stepAlongAxes(ctx, best)
}

// followValley is differential evolution (Storn and Price, 1997). Good candidates lie along
// a valley, so the step from one of them to another tends to stay in it, however it slants.
func (s *searcher[C]) followValley(ctx context.Context, random *rand.Rand) (best []*runner[C], err error) {
	const mostGenerations = 100 // in a small space, few bring anything new to spend the budget on
	size := 6 * s.Dimensions
	for _, name := range slices.Sorted(maps.Keys(s.known)) {
		best = append(best, s.known[name])
	}
	slices.SortStableFunc(best, func(a, b *runner[C]) int { return cmp.Compare(a.loss, b.loss) })
	best = best[:min(size, len(best))]

	for generation := 0; err == nil && generation < mostGenerations && s.spent+size <= s.Budget*4/5; generation++ {
		var places [][]float64
		for _, r := range best {
			places = append(places, r.place)
		}
		for range size {
			child, from, to := slices.Clone(places[random.IntN(len(best))]), places[random.IntN(len(best))], places[random.IntN(len(best))]
			stride := 0.5 + float64(random.Float64())
			for i := range child {
				child[i] = min(max(child[i]+float64(stride*(to[i]-from[i])), 0), 1)
			}
			places = append(places, child)
		}
		best, err = s.race(ctx, places, 0, 0, size)
	}
	return best, err
}

// stepAlongAxes steps along each dimension while that helps, and halves the step when it does not.
func (s *searcher[C]) stepAlongAxes(ctx context.Context, best []*runner[C]) (_ []*runner[C], err error) {
	for step := 0.5; step > 1e-9 && s.spent+2*s.Dimensions <= s.Budget; {
		from := best[0]
		places := [][]float64{from.place}
		for i := range 2 * s.Dimensions {
			place := slices.Clone(from.place)
			place[i/2] = min(max(place[i/2]+[...]float64{-step, step}[i%2], 0), 1)
			places = append(places, place)
		}
		if best, err = s.race(ctx, places, 0, 0, 1); err != nil {
			return nil, err
		}
		if best[0] == from {
			step /= 2
		}
	}
	return best, nil
}
