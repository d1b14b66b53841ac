package odds

import (
	"errors"
	"math/big"
	"slices"
)

// Keep returns the distribution of a pool's sum after dropping the given numbers of lowest and highest dice,
// in ascending order.
func Keep(b *Budget, pool []Dice, lowest, highest int) (Dist[int], error) {
	if err := checkPool(pool, lowest, highest); err != nil {
		return Dist[int]{}, err
	}
	if lowest+highest == 0 {
		return sumPool(b, pool)
	}
	if len(pool) == 1 && lowest+highest < pool[0].Count && isDense(Sorted(pool[0].Die)) {
		// Identical dice have faster algorithms than Rank.
		n := pool[0].Count
		die := Sorted(pool[0].Die)
		switch {
		case highest == 0:
			return keepHighest(b, n, die, n-lowest)
		case lowest == 0:
			sum, err := keepHighest(b, n, negate(die), n-highest)
			return negate(sum), err
		case preferKeepMiddle(die, n-lowest-highest):
			return keepMiddle(b, poolSplit{lowest: lowest, kept: n - lowest - highest, highest: highest}, die)
		}
	}
	sum, err := Rank(b, pool, lowest, highest, func(sum, _, face, count int) int { return sum + face*count })
	return Sorted(sum), err
}

func sumPool(b *Budget, pool []Dice) (Dist[int], error) {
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

// negate negates every outcome. It also reverses their order, so that a sorted distribution stays sorted.
func negate(d Dist[int]) Dist[int] {
	mirror := Dist[int]{total: d.total}
	for i, value := range slices.Backward(d.outcomes) {
		mirror.appendOutcome(-value, d.weights[i])
	}
	return mirror
}

// keepHighest returns the sum of the highest k of n identical dice. It considers each face in turn as the
// cutoff, which is the lowest face that is kept. The sum is k times the cutoff, plus an excess.
//
// Let H be the polynomial of the faces above the cutoff, measured from the cutoff, and let cₐ be the weight of
// the rolls in which exactly a dice are above it. The excess has the polynomial Σ cₐ·Hᵃ, found by Horner's rule.
func keepHighest(b *Budget, n int, die Dist[int], k int) (Dist[int], error) {
	faces := polynomialOf(die)
	length := k*(len(faces)-1) + 1
	size := powerWords(die.total, n)
	differences := faces.differences()
	nonZero := differences.exponents()
	stepsPerWeight := len(nonZero) * productSteps(size, wordLen(die.total)) / 2
	if err := errors.Join(
		b.checkMemory(length, 3*size),
		b.spend(die.Len()*k, outcomeSteps+4*productSteps(size, size)),
		b.spend(die.Len(), (length-len(faces))/2*(k/2+1)*(callSteps+stepsPerWeight)),
	); err != nil {
		return Dist[int]{}, err
	}

	sum := newPolynomial(length, size)
	excess := newPolynomial(length, size)
	spare := newPolynomial(length, size)
	var below big.Int // the weight of the faces below the cutoff
	for value, weight := range die.All() {
		cutoff := value - die.outcomes[0]
		higher := upperFaces{faces: faces, base: cutoff, differences: differences, nonZero: nonZero}
		excess = excess[:0]
		for _, c := range higherDiceWeights(n, k, weight, &below) {
			if err := b.checkCancelled(); err != nil {
				return Dist[int]{}, err
			}
			excess, spare = higher.multiply(excess, spare), excess
			excess[0].Set(c)
		}
		for i := range excess {
			sum[k*cutoff+i].Add(&sum[k*cutoff+i], &excess[i])
		}
		below.Add(&below, weight)
	}
	return sum.toDist(k*die.outcomes[0], power(die.total, n)), nil
}

// higherDiceWeights returns the cₐ of keepHighest, for a from k − 1 down to 0.
// They are cₐ = C(n, a)·G(n − a), where G is from cutoffWeights with n − k dice dropped.
func higherDiceWeights(n, k int, at, below *big.Int) []*big.Int {
	c := cutoffWeights(n, n-k, at, below)
	choices := new(big.Int).Binomial(int64(n), int64(k-1))
	for i := range c {
		c[i].Mul(c[i], choices)
		mulDiv(choices, k-1-i, n-k+i+2)
	}
	return c
}

// cutoffWeights returns G(m) for m from d + 1 to n. G(m) is the weight of the rolls of m dice in which none is above
// the cutoff face and at most d are below it. The cutoff face has the weight at, and lower faces have below in total.
//
//	G(d) = (at + below)ᵈ,  G(m + 1) = (at + below)·G(m) − C(m, d)·belowᵈ⁺¹·atᵐ⁻ᵈ
func cutoffWeights(n, d int, at, below *big.Int) (weights []*big.Int) {
	upTo := new(big.Int).Add(at, below)
	g := power(upTo, d)
	tooLow := power(below, d+1)
	for m := d + 1; m <= n; m++ {
		g = new(big.Int).Mul(g, upTo)
		g.Sub(g, tooLow)
		weights = append(weights, g)
		tooLow.Mul(tooLow, at)
		mulDiv(tooLow, m, m-d)
	}
	return weights
}

// mulDiv sets x to x × multiplier / divisor. The division must be exact.
func mulDiv(x *big.Int, multiplier, divisor int) {
	x.Mul(x, big.NewInt(int64(multiplier)))
	x.Quo(x, big.NewInt(int64(divisor)))
}

// upperFaces is the polynomial of a die's faces above a base face, with exponents measured from the base.
type upperFaces struct {
	differences polynomial // faces.differences()
	nonZero     []int      // differences.exponents()
	faces       polynomial
	base        int
}

// multiply returns p times the polynomial, using into as the buffer. It multiplies by the differences, of which
// few are not zero, and takes a running sum of the result. If p is empty, the product is a single zero.
func (t upperFaces) multiply(p, into polynomial) polynomial {
	into = into[:1]
	into[0].SetInt64(0)
	if len(p) == 0 || t.base == len(t.faces)-1 {
		return into
	}
	into = into[:len(p)+len(t.faces)-1-t.base]
	later, _ := slices.BinarySearch(t.nonZero, t.base+2)
	var scratch big.Int
	for i := 1; i < len(into); i++ {
		sum := &into[i-1]
		if i <= len(p) {
			sum = addProduct(&into[i], sum, &t.faces[t.base+1], &p[i-1], &scratch)
		}
		for _, at := range t.nonZero[later:] {
			if j := i - (at - t.base); j >= 0 && j < len(p) {
				sum = addProduct(&into[i], sum, &t.differences[at], &p[j], &scratch)
			}
		}
		into[i].Set(sum)
	}
	return into
}

// addProduct sets z to sum + factor·x. It is fastest for the factors 1 and −1, which are all that a fair die has.
func addProduct(z, sum, factor, x, scratch *big.Int) *big.Int {
	switch digits := factor.Bits(); {
	case len(digits) != 1 || digits[0] != 1:
		return z.Add(sum, scratch.Mul(factor, x))
	case factor.Sign() < 0:
		return z.Sub(sum, x)
	}
	return z.Add(sum, x)
}

// preferKeepMiddle reports whether keepMiddle is faster than Rank. Its work grows with the square of the number of faces.
func preferKeepMiddle(die Dist[int], kept int) bool { return kept > 1 && die.Len() < 8*kept }

// A poolSplit says how many dice of a sorted pool are dropped as lowest, kept, and dropped as highest.
type poolSplit struct{ lowest, kept, highest int }

// keepMiddle returns the sum of identical dice after dropping some from both ends. It works like keepHighest,
// but considers each pair of faces in turn as the lowest and the highest face that is kept.
func keepMiddle(b *Budget, m poolSplit, die Dist[int]) (Dist[int], error) {
	faces := polynomialOf(die)
	n := m.lowest + m.kept + m.highest
	k := m.kept
	length := k*(len(faces)-1) + 1
	size := powerWords(die.total, n)
	pairs := die.Len() * (die.Len() - 1) / 2
	stepsPerWeight := len(faces.differences().exponents()) * productSteps(size, wordLen(die.total)) / 2
	if err := errors.Join(
		b.checkMemory(length+die.Len()*n, 3*size),
		b.spend(die.Len()*n, outcomeSteps+4*productSteps(size, size)),
		b.spend(pairs*k*k/2, 6*callSteps+productSteps(size, size)),
		b.spend(pairs*k*k/2, (len(faces)+1)/3*(callSteps+stepsPerWeight)),
	); err != nil {
		return Dist[int]{}, err
	}

	sum := newPolynomial(length, size)
	excess := newPolynomial(length, size)
	spare := newPolynomial(length, size)
	lows := make([][]*big.Int, len(faces)) // the cutoffWeights of each face so far, as the lowest face kept
	below := new(big.Int)
	above := new(big.Int).Set(die.total)
	for _, top := range faces.exponents() {
		above.Sub(above, &faces[top])
		lows[top] = cutoffWeights(n, m.lowest, &faces[top], below)
		highs := cutoffWeights(m.highest+k, m.highest, &faces[top], above)
		differences := faces[:top].differences()
		nonZero := differences.exponents()
		for _, bottom := range faces[:top].exponents() {
			between := upperFaces{faces: faces[:top], base: bottom, differences: differences, nonZero: nonZero}
			excess = excess[:0]
			// Horner's rule again. Of the kept dice, ends show bottom or top, and the rest lie between.
			for ends := 2; ends <= k; ends++ {
				if err := b.checkCancelled(); err != nil {
					return Dist[int]{}, err
				}
				excess, spare = between.multiply(excess, spare).padded((ends-1)*(top-bottom)+1), excess
				m.addBoundaryWeights(excess, ends, top-bottom, lows[bottom], highs)
			}
			for i := range excess {
				sum[k*bottom+i].Add(&sum[k*bottom+i], &excess[i])
			}
		}
		sum[k*top].Add(&sum[k*top], m.allEqualWeight(lows[top], above))
		below.Add(below, &faces[top])
	}
	return sum.toDist(k*die.outcomes[0], power(die.total, n)), nil
}

// addBoundaryWeights adds the weights of the rolls in which ends of the kept dice show the lowest or the highest
// kept face. The two faces differ by gap. If i kept dice show the lower face and j show the higher, the pool
// has three parts: m.lowest + i dice at the bottom, m.highest + j at the top, and those between.
func (m poolSplit) addBoundaryWeights(excess polynomial, ends, gap int, lows, highs []*big.Int) {
	outer := m.lowest + ends + m.highest
	var choices, product big.Int
	choices.Binomial(int64(outer+m.kept-ends), int64(outer))
	product.Binomial(int64(outer), int64(m.highest+1))
	choices.Mul(&choices, &product)
	for j := 1; j < ends; j++ {
		product.Mul(lows[ends-j-1], highs[j-1])
		product.Mul(&product, &choices)
		excess[j*gap].Add(&excess[j*gap], &product)
		mulDiv(&choices, outer-m.highest-j, m.highest+j+1)
	}
}

// allEqualWeight returns the weight of the rolls in which all kept dice show the same face.
// It sums over the number of dropped dice that are higher than that face.
func (m poolSplit) allEqualWeight(lows []*big.Int, above *big.Int) *big.Int {
	weight := new(big.Int)
	ways := big.NewInt(1)
	for higher := 0; higher <= m.highest; higher++ {
		weight.Add(weight, new(big.Int).Mul(ways, lows[m.kept+m.highest-higher-1]))
		ways.Mul(ways, above)
		mulDiv(ways, m.lowest+m.kept+m.highest-higher, higher+1)
	}
	return weight
}
