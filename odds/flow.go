package odds

import "math/big"

// A flow is a fraction that is left unreduced. Its denominator is then a product of the moves' totals, and so
// nearly the same as that of any other flow that it meets, which makes their GCD quick to find.
// It owns its top, and may share its bottom. The zero value is 0.
type flow struct{ top, bottom *big.Int }

// add uses g up.
func (f *flow) add(g flow) {
	switch {
	case f.top == nil:
		*f = g
	case f.bottom.Cmp(g.bottom) == 0:
		f.top.Add(f.top, g.top)
	default:
		var common, ours, theirs big.Int
		common.GCD(nil, nil, f.bottom, g.bottom)
		ours.Quo(g.bottom, &common)
		theirs.Quo(f.bottom, &common)
		f.top.Add(common.Mul(f.top, &ours), g.top.Mul(g.top, &theirs))
		f.bottom = new(big.Int).Mul(f.bottom, &ours)
	}
}

// steps is the cost of adding a flow with that denominator.
func (f flow) steps(bottom *big.Int) int {
	size := max(words(bottom), f.words()/2)
	return 2*outcomeSteps + 60*size + productSteps(size, size)/4
}

func (f flow) words() int {
	if f.top == nil {
		return 0
	}
	return words(f.top) + words(f.bottom)
}

func (f flow) rat() *big.Rat {
	if f.top == nil {
		return new(big.Rat)
	}
	return new(big.Rat).SetFrac(f.top, f.bottom)
}
