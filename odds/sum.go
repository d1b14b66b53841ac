package odds

import (
	"errors"
	"math/big"
	"slices"
)

// Add returns the sum of two independent rolls, in rising order. Sums must fit an int.
func Add(b *Budget, first, second Dist[int]) (Dist[int], error) {
	if first.Len() == 0 || second.Len() == 0 {
		return Dist[int]{}, errNoFaces
	}
	first, second = Sorted(first), Sorted(second)
	if first.Len() > second.Len() {
		first, second = second, first
	}
	if first.total.Cmp(one) == 0 {
		return shifted(b, second, first.outcomes[0])
	}
	total := new(big.Int).Mul(first.total, second.total)
	size := words(total)
	if first.Len() > 1 && isDense(first) && isDense(second) {
		packed := productSteps(span(first)*size, span(second)*size)
		if paired := lookupSteps + productSteps(words(first.total), words(second.total)); packed/paired < first.Len()*second.Len() {
			length := span(first) + span(second)
			if err := errors.Join(b.fit(length, size), b.spend(1, packed+length*outcomeSteps)); err != nil {
				return Dist[int]{}, err
			}
			return polynomialOf(first).times(polynomialOf(second), size).dist(first.outcomes[0]+second.outcomes[0], total), nil
		}
	}
	sum, err := Combine(b, first, second, func(x, y int) int { return x + y })
	return Sorted(sum), err
}

// shifted adds a sure number, which leaves the weights as they are.
func shifted(b *Budget, d Dist[int], by int) (Dist[int], error) {
	d.outcomes = slices.Clone(d.outcomes)
	for i := range d.outcomes {
		d.outcomes[i] += by
	}
	return d, b.spend(d.Len(), callSteps)
}

// Sum returns the sum of n independent rolls of a die, in rising order. Sums must fit an int.
func Sum(b *Budget, n int, die Dist[int]) (sum Dist[int], err error) {
	switch die = Sorted(die); {
	case n > 0 && die.Len() == 0:
		return Dist[int]{}, errNoFaces
	case n == 1:
		return die, nil
	case n > 1 && isDense(die):
		return denseSum(b, n, die)
	}
	pace := b.Pace(n)
	for sum = Sure(0); n > 0 && err == nil; n-- {
		if err = pace(); err == nil {
			sum, err = Add(b, sum, die)
		}
	}
	return sum, err
}

// denseSum finds F = Pⁿ one weight at a time, by J. C. P. Miller's recurrence (Knuth, TAOCP 4.7).
// Since P·xF′ = n·xP′·F, with A = P and B = xP′:
//
//	k·A₀·Fₖ = Σ (n·Bⱼ − (k − j)·Aⱼ)·Fₖ₋ⱼ, over j > 0
//
// That stays true if A and B are both multiplied by (1 − x)², which leaves a fair die three terms, whatever its sides.
func denseSum(b *Budget, n int, die Dist[int]) (Dist[int], error) {
	length, size := n*(span(die)-1)+1, powerWords(die.total, n)
	if err := b.fit(length, size); err != nil {
		return Dist[int]{}, err
	}
	terms := recurrence(polynomialOf(die), n)
	if err := b.spend(length, outcomeSteps+8*size+len(terms)*(3*callSteps+productSteps(size, words(die.total)+1))); err != nil {
		return Dist[int]{}, err
	}

	f := newPolynomial(length, size)
	f[0].Set(power(die.weights[0], n))
	var sum, product, divisor, remainder big.Int
	for k := 1; k < length; k++ {
		if err := b.look(); err != nil {
			return Dist[int]{}, err
		}
		sum.SetInt64(0)
		for _, t := range terms {
			t.factor.Sub(t.factor, t.a)
			if t.j <= k {
				sum.Add(&sum, product.Mul(t.factor, &f[k-t.j]))
			}
		}
		product.QuoRem(&sum, divisor.Add(&divisor, die.weights[0]), &remainder)
		f[k].Set(&product)
	}
	return f.dist(n*die.outcomes[0], power(die.total, n)), nil
}

// A term is one of the recurrence's. Its factor is n·Bⱼ − (k − j)·Aⱼ, for the k at hand.
type term struct {
	j         int
	a, factor *big.Int
}

// recurrence returns the shorter form of denseSum's terms, for k = 0.
func recurrence(p polynomial, n int) []term {
	termsOf := func(a, b polynomial) (terms []term) {
		for j := 1; j < len(a); j++ {
			if a[j].Sign() != 0 || b[j].Sign() != 0 {
				factor := new(big.Int).Mul(big.NewInt(int64(n)), &b[j])
				terms = append(terms, term{j, &a[j], factor.Add(factor, new(big.Int).Mul(big.NewInt(int64(j)), &a[j]))})
			}
		}
		return terms
	}
	slope := make(polynomial, len(p))
	for j := range p {
		slope[j].Mul(big.NewInt(int64(j)), &p[j])
	}
	plain, differenced := termsOf(p, slope), termsOf(p.differences().differences(), slope.differences().differences())
	if len(differenced) < len(plain) {
		return differenced
	}
	return plain
}
