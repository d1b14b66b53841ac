package odds

import (
	"errors"
	"math/big"
)

// suitsKeepMiddle reports whether keepMiddle, whose work grows with the pairs of faces, is quicker than Rank.
func suitsKeepMiddle(die Dist[int], kept int) bool { return kept > 1 && die.Len() < 8*kept }

// A middle is like dice, of which some are dropped from each end.
type middle struct{ lowest, kept, highest int }

// keepMiddle sums the dice that are kept. It takes each pair of faces in turn as the lowest and the highest of them.
func keepMiddle(b *Budget, m middle, die Dist[int]) (Dist[int], error) {
	faces, n, k := polynomialOf(die), m.lowest+m.kept+m.highest, m.kept
	length, size, pairs := k*(len(faces)-1)+1, powerWords(die.total, n), die.Len()*(die.Len()-1)/2
	perWeight := len(faces.differences().powers()) * productSteps(size, words(die.total)) / 2
	if err := errors.Join(
		b.fit(length+die.Len()*n, 3*size),
		b.spend(die.Len()*n, outcomeSteps+4*productSteps(size, size)),
		b.spend(pairs*k*k/2, 6*callSteps+productSteps(size, size)),
		b.spend(pairs*k*k/2, (len(faces)+1)/3*(callSteps+perWeight)),
	); err != nil {
		return Dist[int]{}, err
	}

	sum, excess, spare := newPolynomial(length, size), newPolynomial(length, size), newPolynomial(length, size)
	lows := make([][]*big.Int, len(faces)) // for each face so far, the weights with which it is the lowest kept
	below, above := new(big.Int), new(big.Int).Set(die.total)
	for _, top := range faces.powers() {
		above.Sub(above, &faces[top])
		lows[top] = weightsUpTo(n, m.lowest, &faces[top], below)
		highs := weightsUpTo(m.highest+k, m.highest, &faces[top], above)
		steps := faces[:top].differences()
		stepAt := steps.powers()
		for _, least := range faces[:top].powers() {
			between := tail{steps, stepAt, faces[:top], least}
			excess = excess[:0]
			for ends := 2; ends <= k; ends++ { // by Horner's rule, in the number of dice that lie between
				if err := b.look(); err != nil {
					return Dist[int]{}, err
				}
				excess, spare = between.times(excess, spare).padded((ends-1)*(top-least)+1), excess
				m.addEnds(excess, ends, top-least, lows[least], highs)
			}
			for i := range excess {
				sum[k*least+i].Add(&sum[k*least+i], &excess[i])
			}
		}
		sum[k*top].Add(&sum[k*top], m.allAlike(lows[top], above))
		below.Add(below, &faces[top])
	}
	return sum.dist(k*die.outcomes[0], power(die.total, n)), nil
}

// addEnds adds the ways in which so many of the kept dice show one of two faces that are a gap apart. If i show
// the lower and j the higher, the pool falls into three parts: lowest + i dice, highest + j, and those between.
func (m middle) addEnds(excess polynomial, ends, gap int, lows, highs []*big.Int) {
	outer := m.lowest + ends + m.highest
	var choices, product big.Int
	choices.Mul(choices.Binomial(int64(outer+m.kept-ends), int64(outer)), product.Binomial(int64(outer), int64(m.highest+1)))
	for j := 1; j < ends; j++ {
		product.Mul(lows[ends-j-1], highs[j-1])
		excess[j*gap].Add(&excess[j*gap], product.Mul(&product, &choices))
		scale(&choices, outer-m.highest-j, m.highest+j+1)
	}
}

// allAlike returns the weight with which every kept die shows one face, however many of the dropped ones are higher.
func (m middle) allAlike(lows []*big.Int, above *big.Int) *big.Int {
	weight, ways := new(big.Int), big.NewInt(1)
	for higher := 0; higher <= m.highest; higher++ {
		weight.Add(weight, new(big.Int).Mul(ways, lows[m.kept+m.highest-higher-1]))
		scale(ways.Mul(ways, above), m.lowest+m.kept+m.highest-higher, higher+1)
	}
	return weight
}
