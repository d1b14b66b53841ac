package odds

import "math/big"

// A Tally builds a [Dist] from outcomes and weights. The zero value is empty.
type Tally[T comparable] struct {
	places   map[T]int
	outcomes []T
	weights  []*big.Int
}

// Add adds to an outcome's weight. A weight of 0 or less adds nothing.
func (t *Tally[T]) Add(outcome T, weight *big.Int) {
	if weight.Sign() <= 0 {
		return
	}
	if i, known := t.places[outcome]; known {
		t.weights[i].Add(t.weights[i], weight)
		return
	}
	if t.places == nil {
		t.places = map[T]int{}
	}
	t.places[outcome] = len(t.outcomes)
	t.outcomes, t.weights = append(t.outcomes, outcome), append(t.weights, new(big.Int).Set(weight))
}

// Dist returns what has been added, and empties the tally.
func (t *Tally[T]) Dist() Dist[T] {
	d := Dist[T]{t.outcomes, t.weights, new(big.Int)}
	for _, weight := range d.weights {
		d.total.Add(d.total, weight)
	}
	*t = Tally[T]{}
	return d
}

// addAll adds each of d's weights, times a factor, to the outcome that f gives for it.
func addAll[T, U comparable](b *Budget, t *Tally[U], d Dist[T], factor *big.Int, f func(T) U) error {
	if err := b.spend(d.Len(), lookupSteps+productSteps(words(d.Total()), words(factor))); err != nil {
		return err
	}
	var product big.Int
	before := len(t.outcomes)
	for outcome, weight := range d.All() {
		t.Add(f(outcome), product.Mul(weight, factor))
	}
	if err := b.fit(len(t.outcomes), words(d.Total())+words(factor)); err != nil {
		return err
	}
	return b.spend(len(t.outcomes)-before, outcomeSteps)
}
