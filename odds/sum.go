package odds

import (
	"errors"
	"math/big"
	"slices"
)

// Add returns the distribution of the sum of two independent rolls, in ascending order. Sums must fit in an int.
func Add(b *Budget, first, second Dist[int]) (Dist[int], error) {
	if first.Len() == 0 || second.Len() == 0 {
		return Dist[int]{}, errNoFaces
	}
	first, second = Sorted(first), Sorted(second)
	if first.Len() > second.Len() {
		first, second = second, first
	}
	if first.total.Cmp(one) == 0 {
		return addConstant(b, second, first.outcomes[0])
	}
	total := new(big.Int).Mul(first.total, second.total)
	size := wordLen(total)
	if first.Len() > 1 && isDense(first) && isDense(second) {
		// Multiply the polynomials if that is cheaper than adding every pair of outcomes.
		polynomialSteps := productSteps(span(first)*size, span(second)*size)
		stepsPerPair := lookupSteps + productSteps(wordLen(first.total), wordLen(second.total))
		if polynomialSteps/stepsPerPair < first.Len()*second.Len() {
			length := span(first) + span(second)
			err := errors.Join(b.checkMemory(length, size), b.spend(1, polynomialSteps+length*outcomeSteps))
			if err != nil {
				return Dist[int]{}, err
			}
			product := polynomialOf(first).multiply(polynomialOf(second), size)
			return product.toDist(first.outcomes[0]+second.outcomes[0], total), nil
		}
	}
	sum, err := Combine(b, first, second, func(x, y int) int { return x + y })
	return Sorted(sum), err
}

// addConstant adds a number to every outcome. The weights do not change, so they are shared.
func addConstant(b *Budget, d Dist[int], by int) (Dist[int], error) {
	d.outcomes = slices.Clone(d.outcomes)
	for i := range d.outcomes {
		d.outcomes[i] += by
	}
	return d, b.spend(d.Len(), callSteps)
}

// Sum returns the distribution of the sum of n independent rolls of a die, in ascending order.
// Sums must fit in an int.
func Sum(b *Budget, n int, die Dist[int]) (sum Dist[int], err error) {
	die = Sorted(die)
	switch {
	case n > 0 && die.Len() == 0:
		return Dist[int]{}, errNoFaces
	case n == 1:
		return die, nil
	case n > 1 && isDense(die):
		return denseSum(b, n, die)
	}
	pace := b.Pace(n)
	sum = Sure(0)
	for range n {
		if err := pace(); err != nil {
			return sum, err
		}
		sum, err = Add(b, sum, die)
		if err != nil {
			return sum, err
		}
	}
	return sum, nil
}

// denseSum raises the die's polynomial P to the power n. It finds F = Pⁿ one coefficient at a time,
// by J. C. P. Miller's recurrence (Knuth, TAOCP 4.7). Since P·xF′ = n·xP′·F, with A = P and B = xP′:
//
//	k·A₀·Fₖ = Σ (n·Bⱼ − (k − j)·Aⱼ)·Fₖ₋ⱼ, over j > 0
//
// This still holds if A and B are both multiplied by (1 − x)². A fair die then has only three terms,
// however many sides it has.
func denseSum(b *Budget, n int, die Dist[int]) (Dist[int], error) {
	length := n*(span(die)-1) + 1
	size := powerWords(die.total, n)
	if err := b.checkMemory(length, size); err != nil {
		return Dist[int]{}, err
	}
	terms := recurrenceTerms(polynomialOf(die), n)
	stepsPerTerm := 3*callSteps + productSteps(size, wordLen(die.total)+1)
	if err := b.spend(length, outcomeSteps+8*size+len(terms)*stepsPerTerm); err != nil {
		return Dist[int]{}, err
	}

	f := newPolynomial(length, size)
	f[0].Set(power(die.weights[0], n))
	var sum, product, divisor, remainder big.Int
	for k := 1; k < length; k++ {
		if err := b.checkCancelled(); err != nil {
			return Dist[int]{}, err
		}
		sum.SetInt64(0)
		for _, t := range terms {
			t.factor.Sub(t.factor, t.a)
			if t.j <= k {
				sum.Add(&sum, product.Mul(t.factor, &f[k-t.j]))
			}
		}
		divisor.Add(&divisor, die.weights[0]) // k·A₀
		product.QuoRem(&sum, &divisor, &remainder)
		f[k].Set(&product)
	}
	return f.toDist(n*die.outcomes[0], power(die.total, n)), nil
}

// A recurrenceTerm is one term of the sum in denseSum. Its factor is n·Bⱼ − (k − j)·Aⱼ for the current k.
type recurrenceTerm struct {
	j         int
	a, factor *big.Int
}

// recurrenceTerms returns the terms for k = 0, with or without the factor (1 − x)², whichever gives fewer.
func recurrenceTerms(p polynomial, n int) []recurrenceTerm {
	termsOf := func(a, b polynomial) (terms []recurrenceTerm) {
		for j := 1; j < len(a); j++ {
			if a[j].Sign() != 0 || b[j].Sign() != 0 {
				factor := new(big.Int).Mul(big.NewInt(int64(n)), &b[j])
				factor.Add(factor, new(big.Int).Mul(big.NewInt(int64(j)), &a[j]))
				terms = append(terms, recurrenceTerm{j: j, a: &a[j], factor: factor})
			}
		}
		return terms
	}
	slope := make(polynomial, len(p)) // xP′
	for j := range p {
		slope[j].Mul(big.NewInt(int64(j)), &p[j])
	}
	plain := termsOf(p, slope)
	differenced := termsOf(p.differences().differences(), slope.differences().differences())
	if len(differenced) < len(plain) {
		return differenced
	}
	return plain
}
