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

// Combine returns the distribution of f over two independent rolls. It may call f twice for a pair.
func Combine[T, U, V comparable](b *Budget, first Dist[T], second Dist[U], f func(T, U) V) (Dist[V], error) {
	if err := b.foresee(float64(first.Len()) * float64(second.Len()) * (lookupSteps + callSteps)); err != nil {
		return Dist[V]{}, err
	}
	if err := scout(b, first, second, f); err != nil {
		return Dist[V]{}, err
	}
	var t Tally[V]
	for x, weight := range first.All() {
		if err := addAll(b, &t, second, weight, func(y U) V { return f(x, y) }); err != nil {
			return Dist[V]{}, err
		}
	}
	return t.Dist(), nil
}

// scout fails if the first pairs alone give more outcomes than a table has room for. It counts
// their hashes, in a small part of the time that filling the table would take, and never counts too many.
func scout[T, U, V comparable](b *Budget, first Dist[T], second Dist[U], f func(T, U) V) error {
	const hashes, mostPairs = 1 << 25, 1 << 24
	weightWords := words(second.Total()) + 1 // at least
	if b.fit(first.Len()*second.Len(), weightWords) == nil {
		return nil
	}
	seed, seen, outcomes := maphash.MakeSeed(), make([]uint64, hashes/64), 0
	for _, x := range first.outcomes[:min(first.Len(), mostPairs/second.Len())] {
		for _, y := range second.outcomes {
			hash := maphash.Comparable(seed, f(x, y)) % hashes
			outcomes += int(^seen[hash/64] >> (hash % 64) & 1)
			seen[hash/64] |= 1 << (hash % 64)
		}
		if err := cmp.Or(b.fit(outcomes, weightWords), b.look()); err != nil {
			return err
		}
	}
	return nil
}

// Mix rolls d, and then the distribution that next gives for its outcome, which must not be empty.
func Mix[T, U comparable](b *Budget, d Dist[T], next func(T) (Dist[U], error)) (Dist[U], error) {
	if d.Len() == 1 {
		return next(d.outcomes[0])
	}
	var t Tally[U]
	var factor big.Int
	common := big.NewInt(1) // a multiple of every total so far
	for outcome, weight := range d.All() {
		then, err := next(outcome)
		if err == nil {
			err = b.spend(1, outcomeSteps+productSteps(words(common), words(then.total)))
		}
		if err != nil {
			return Dist[U]{}, err
		}
		if widen := lacking(common, then.total); widen.Cmp(one) != 0 {
			if err := b.spend(len(t.weights), productSteps(words(common), words(widen))); err != nil {
				return Dist[U]{}, err
			}
			for _, w := range t.weights {
				w.Mul(w, widen)
			}
			common.Mul(common, widen)
		}
		factor.Quo(common, then.total).Mul(&factor, weight)
		if err := addAll(b, &t, then, &factor, func(y U) U { return y }); err != nil {
			return Dist[U]{}, err
		}
	}
	return t.Dist(), nil
}

// lacking returns the least number that makes a multiple of b out of a.
func lacking(a, b *big.Int) *big.Int {
	factor := new(big.Int).GCD(nil, nil, a, b)
	return factor.Quo(b, factor)
}
