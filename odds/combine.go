package odds

import (
	"cmp"
	"hash/maphash"
	"math/big"
)

// Map returns the distribution of f(outcome).
func Map[T, U comparable](d Dist[T], f func(T) U) Dist[U] {
	var t Tally[U]
	for outcome, weight := range d.All() {
		t.Add(f(outcome), weight)
	}
	return t.Dist()
}

// Combine returns the distribution of f(x, y) for independent x and y. It may call f twice for the same pair.
func Combine[T, U, V comparable](b *Budget, first Dist[T], second Dist[U], f func(T, U) V) (Dist[V], error) {
	if err := b.checkAhead(float64(first.Len()) * float64(second.Len()) * (lookupSteps + callSteps)); err != nil {
		return Dist[V]{}, err
	}
	if err := checkOutcomeCount(b, first, second, f); err != nil {
		return Dist[V]{}, err
	}
	var t Tally[V]
	for x, weight := range first.All() {
		if err := addScaled(b, &t, second, weight, func(y U) V { return f(x, y) }); err != nil {
			return Dist[V]{}, err
		}
	}
	return t.Dist(), nil
}

// checkOutcomeCount fails early if the result of Combine would exceed the memory limit. It counts the distinct
// hashes of the first pairs' outcomes in a bit set. That is a lower bound on the number of outcomes,
// and is much faster to find than the outcomes themselves.
func checkOutcomeCount[T, U, V comparable](b *Budget, first Dist[T], second Dist[U], f func(T, U) V) error {
	const (
		hashes   = 1 << 25
		maxPairs = 1 << 24
	)
	weightWords := wordLen(second.Total()) + 1 // a lower bound
	if b.checkMemory(first.Len()*second.Len(), weightWords) == nil {
		return nil
	}
	seed := maphash.MakeSeed()
	seen := make([]uint64, hashes/64)
	outcomes := 0
	for _, x := range first.outcomes[:min(first.Len(), maxPairs/second.Len())] {
		for _, y := range second.outcomes {
			hash := maphash.Comparable(seed, f(x, y)) % hashes
			outcomes += int(^seen[hash/64] >> (hash % 64) & 1) // adds 1 if the bit is not yet set
			seen[hash/64] |= 1 << (hash % 64)
		}
		if err := cmp.Or(b.checkMemory(outcomes, weightWords), b.checkCancelled()); err != nil {
			return err
		}
	}
	return nil
}

// Mix returns the distribution of a two-stage experiment: draw an outcome from d, and then draw from
// next(outcome). The distributions that next returns must not be empty.
func Mix[T, U comparable](b *Budget, d Dist[T], next func(T) (Dist[U], error)) (Dist[U], error) {
	if d.Len() == 1 {
		return next(d.outcomes[0])
	}
	var t Tally[U]
	var factor big.Int
	common := big.NewInt(1) // the least common multiple of the second stages' totals so far
	for outcome, weight := range d.All() {
		second, err := next(outcome)
		if err == nil {
			err = b.spend(1, outcomeSteps+productSteps(wordLen(common), wordLen(second.total)))
		}
		if err != nil {
			return Dist[U]{}, err
		}
		if rescale := lcmFactor(common, second.total); rescale.Cmp(one) != 0 {
			if err := b.spend(len(t.weights), productSteps(wordLen(common), wordLen(rescale))); err != nil {
				return Dist[U]{}, err
			}
			for _, w := range t.weights {
				w.Mul(w, rescale)
			}
			common.Mul(common, rescale)
		}
		factor.Quo(common, second.total).Mul(&factor, weight)
		if err := addScaled(b, &t, second, &factor, func(y U) U { return y }); err != nil {
			return Dist[U]{}, err
		}
	}
	return t.Dist(), nil
}

// lcmFactor returns lcm(a, b) / a: the smallest factor that makes a divisible by b.
func lcmFactor(a, b *big.Int) *big.Int {
	factor := new(big.Int).GCD(nil, nil, a, b)
	return factor.Quo(b, factor)
}
