package odds

import (
	"cmp"
	"iter"
	"math/big"
	"slices"
)

// A Dist is the outcomes of something random, each with a whole weight above 0.
// It never changes, and shares its numbers: do not write to those that it hands out.
// Its outcomes are in the order in which they first arose. The zero value has none.
type Dist[T comparable] struct {
	outcomes []T
	weights  []*big.Int
	total    *big.Int
}

var one = big.NewInt(1)

// Sure returns the distribution with only one outcome.
func Sure[T comparable](outcome T) Dist[T] {
	return Dist[T]{[]T{outcome}, []*big.Int{one}, one}
}

// Die returns the roll of a fair die that is numbered from 1.
func Die(sides int) Dist[int] {
	d := Dist[int]{total: big.NewInt(int64(max(sides, 0)))}
	for face := range sides {
		d.outcomes, d.weights = append(d.outcomes, face+1), append(d.weights, one)
	}
	return d
}

// Uniform returns a fair pick from the faces. One that is listed twice is twice as likely.
func Uniform[T comparable](faces ...T) Dist[T] {
	var t Tally[T]
	for _, face := range faces {
		t.Add(face, one)
	}
	return t.Dist()
}

// Len returns the number of outcomes.
func (d Dist[T]) Len() int { return len(d.outcomes) }

// At returns the i-th outcome and its weight.
func (d Dist[T]) At(i int) (T, *big.Int) { return d.outcomes[i], d.weights[i] }

// All yields each outcome and its weight.
func (d Dist[T]) All() iter.Seq2[T, *big.Int] {
	return func(yield func(T, *big.Int) bool) {
		for i := range d.outcomes {
			if !yield(d.At(i)) {
				return
			}
		}
	}
}

// Total returns the sum of the weights, which is the denominator of every chance.
func (d Dist[T]) Total() *big.Int {
	if d.total == nil {
		return new(big.Int)
	}
	return d.total
}

// Sorted returns d with its outcomes in rising order.
func Sorted[T cmp.Ordered](d Dist[T]) Dist[T] {
	if slices.IsSorted(d.outcomes) {
		return d
	}
	order := make([]int, d.Len())
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(d.outcomes[i], d.outcomes[j]) })
	sorted := Dist[T]{make([]T, d.Len()), make([]*big.Int, d.Len()), d.total}
	for to, from := range order {
		sorted.outcomes[to], sorted.weights[to] = d.At(from)
	}
	return sorted
}

// Mean returns the mean of a roll that has at least one outcome.
func Mean(d Dist[int]) *big.Rat {
	var sum, term big.Int
	for value, weight := range d.All() {
		sum.Add(&sum, term.Mul(term.SetInt64(int64(value)), weight))
	}
	return new(big.Rat).SetFrac(&sum, d.total)
}
