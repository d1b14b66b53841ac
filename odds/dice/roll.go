package dice

import "github.com/ludoprobe/ludoprobe/odds"

// A roll is a distribution, with the chance that the depth stopped one of its dice from exploding.
type roll struct {
	odds.Dist[int]
	cutOff float64
}

func sure(value int) roll { return roll{Dist: odds.Sure(value)} }

func (r roll) mapped(f func(int) int) roll { return roll{odds.Map(r.Dist, f), r.cutOff} }

func (r roll) bounds() (lowest, highest int) {
	lowest, _ = r.At(0)
	highest = lowest
	for value := range r.All() {
		lowest, highest = min(lowest, value), max(highest, value)
	}
	return lowest, highest
}

// reach is how far the roll can be from 0.
func (r roll) reach() int {
	lowest, highest := r.bounds()
	return max(-lowest, highest)
}

// either is the chance of at least one of two independent events.
func either(a, b float64) float64 { return a + float64(b*(1-a)) }

// A table is where dice are rolled.
type table struct {
	budget *odds.Budget
	depth  int
}

func (t table) add(a, b roll) (roll, error) {
	sum, err := odds.Add(t.budget, a.Dist, b.Dist)
	return roll{sum, either(a.cutOff, b.cutOff)}, err
}

// then makes one roll, and then the one that next gives for its value.
func (t table) then(first roll, next func(int) (roll, error)) (roll, error) {
	r, err := mix(t, first.Dist, next)
	return roll{r.Dist, either(first.cutOff, r.cutOff)}, err
}

// thenRising is then, where a higher value is more work. It gives up as soon as the rest is plainly too much.
func (t table) thenRising(first roll, next func(int) (roll, error)) (roll, error) {
	pace := t.budget.Pace(first.Len())
	return t.then(roll{odds.Sorted(first.Dist), first.cutOff}, func(value int) (roll, error) {
		if err := pace(); err != nil {
			return roll{}, err
		}
		return next(value)
	})
}

func mix[T comparable](t table, first odds.Dist[T], next func(T) (roll, error)) (roll, error) {
	cutOffs := map[T]float64{}
	mixed, err := odds.Mix(t.budget, first, func(outcome T) (odds.Dist[int], error) {
		r, err := next(outcome)
		if r.cutOff > 0 {
			cutOffs[outcome] = r.cutOff
		}
		return r.Dist, err
	})
	r := roll{Dist: mixed}
	if len(cutOffs) > 0 {
		for outcome, chance := range first.Floats() {
			r.cutOff += float64(chance * cutOffs[outcome])
		}
	}
	return r, err
}
