package odds

import (
	"errors"
	"math/big"
	"slices"
)

// Keep returns the sum of a pool without so many of its lowest and highest dice, in rising order.
func Keep(b *Budget, pool []Dice, lowest, highest int) (Dist[int], error) {
	if err := checkPool(pool, lowest, highest); err != nil {
		return Dist[int]{}, err
	}
	if lowest+highest == 0 {
		return sumOfPool(b, pool)
	}
	if len(pool) == 1 && lowest+highest < pool[0].Count && isDense(Sorted(pool[0].Die)) {
		switch n, die := pool[0].Count, Sorted(pool[0].Die); {
		case highest == 0:
			return keepHighest(b, n, die, n-lowest)
		case lowest == 0:
			sum, err := keepHighest(b, n, negated(die), n-highest)
			return negated(sum), err
		case suitsKeepMiddle(die, n-lowest-highest):
			return keepMiddle(b, middle{lowest, n - lowest - highest, highest}, die)
		}
	}
	sum, err := Rank(b, pool, lowest, highest, func(sum, _, face, count int) int { return sum + face*count })
	return Sorted(sum), err
}

func sumOfPool(b *Budget, pool []Dice) (Dist[int], error) {
	sum := Sure(0)
	for i, dice := range pool {
		part, err := Sum(b, dice.Count, dice.Die)
		if err == nil && i > 0 {
			part, err = Add(b, sum, part)
		}
		if err != nil {
			return Dist[int]{}, err
		}
		sum = part
	}
	return sum, nil
}

// negated keeps a sorted roll sorted.
func negated(d Dist[int]) Dist[int] {
	mirror := Dist[int]{total: d.total}
	for i, value := range slices.Backward(d.outcomes) {
		mirror.outcomes, mirror.weights = append(mirror.outcomes, -value), append(mirror.weights, d.weights[i])
	}
	return mirror
}

// keepHighest sums the highest k of n like dice. It takes each face in turn as the lowest one kept.
// If H is the polynomial of the faces above that, counted from it, the kept dice exceed it by Σ cₐ·Hᵃ,
// where cₐ is the weight with which just a dice are higher. Horner's rule gives that sum.
func keepHighest(b *Budget, n int, die Dist[int], k int) (Dist[int], error) {
	faces := polynomialOf(die)
	length, size := k*(len(faces)-1)+1, powerWords(die.total, n)
	steps := faces.differences()
	stepAt := steps.powers()
	perWeight := len(stepAt) * productSteps(size, words(die.total)) / 2
	if err := errors.Join(
		b.fit(length, 3*size),
		b.spend(die.Len()*k, outcomeSteps+4*productSteps(size, size)),
		b.spend(die.Len(), (length-len(faces))/2*(k/2+1)*(callSteps+perWeight)),
	); err != nil {
		return Dist[int]{}, err
	}

	sum, excess, spare := newPolynomial(length, size), newPolynomial(length, size), newPolynomial(length, size)
	var below big.Int
	for value, weight := range die.All() {
		least := value - die.outcomes[0]
		higher := tail{steps, stepAt, faces, least}
		excess = excess[:0]
		for _, c := range weightsOfHigher(n, k, weight, &below) {
			if err := b.look(); err != nil {
				return Dist[int]{}, err
			}
			excess, spare = higher.times(excess, spare), excess
			excess[0].Set(c)
		}
		for i := range excess {
			sum[k*least+i].Add(&sum[k*least+i], &excess[i])
		}
		below.Add(&below, weight)
	}
	return sum.dist(k*die.outcomes[0], power(die.total, n)), nil
}

// weightsOfHigher returns keepHighest's cₐ, for a from k − 1 down to 0: cₐ = C(n, a)·G(n − a), with n − k dice dropped.
func weightsOfHigher(n, k int, at, below *big.Int) []*big.Int {
	c := weightsUpTo(n, n-k, at, below)
	choices := new(big.Int).Binomial(int64(n), int64(k-1))
	for i := range c {
		c[i].Mul(c[i], choices)
		scale(choices, k-1-i, n-k+i+2)
	}
	return c
}

// weightsUpTo returns G(m), for m from d + 1 to n: the weight with which m dice are no higher than a face, and at most d are lower.
//
//	G(d) = (at + below)ᵈ,  G(m + 1) = (at + below)·G(m) − C(m, d)·belowᵈ⁺¹·atᵐ⁻ᵈ
func weightsUpTo(n, d int, at, below *big.Int) (weights []*big.Int) {
	upTo := new(big.Int).Add(at, below)
	g, tooLow := power(upTo, d), power(below, d+1)
	for m := d + 1; m <= n; m++ {
		g = new(big.Int).Mul(g, upTo)
		weights = append(weights, g.Sub(g, tooLow))
		scale(tooLow.Mul(tooLow, at), m, m-d)
	}
	return weights
}

// scale multiplies x by a fraction that leaves it whole.
func scale(x *big.Int, times, over int) {
	x.Mul(x, big.NewInt(int64(times))).Quo(x, big.NewInt(int64(over)))
}

// A tail is the faces of a die above one of them, as a polynomial that is counted from that one.
type tail struct {
	steps  polynomial // the differences of faces
	stepAt []int      // where those are not 0
	faces  polynomial
	above  int
}

// times multiplies p by the tail, into a buffer. It multiplies by the tail's few differences,
// and sums up as it goes. The product of an empty p is one zero.
func (t tail) times(p, into polynomial) polynomial {
	into = into[:1]
	into[0].SetInt64(0)
	if len(p) == 0 || t.above == len(t.faces)-1 {
		return into
	}
	into = into[:len(p)+len(t.faces)-1-t.above]
	later, _ := slices.BinarySearch(t.stepAt, t.above+2)
	var scratch big.Int
	for i := 1; i < len(into); i++ {
		sum := &into[i-1]
		if i <= len(p) {
			sum = addProduct(&into[i], sum, &t.faces[t.above+1], &p[i-1], &scratch)
		}
		for _, at := range t.stepAt[later:] {
			if j := i - (at - t.above); j >= 0 && j < len(p) {
				sum = addProduct(&into[i], sum, &t.steps[at], &p[j], &scratch)
			}
		}
		into[i].Set(sum)
	}
	return into
}

// addProduct sets z to sum + factor·x. A fair die's factors are all 1 and −1.
func addProduct(z, sum, factor, x, scratch *big.Int) *big.Int {
	switch digits := factor.Bits(); {
	case len(digits) != 1 || digits[0] != 1:
		return z.Add(sum, scratch.Mul(factor, x))
	case factor.Sign() < 0:
		return z.Sub(sum, x)
	}
	return z.Add(sum, x)
}
