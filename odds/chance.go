package odds

import (
	"iter"
	"math"
	"math/big"
	"slices"
)

// Chance returns the chance of one outcome.
func (d Dist[T]) Chance(outcome T) *big.Rat {
	i := slices.Index(d.outcomes, outcome)
	if i < 0 {
		return new(big.Rat)
	}
	return new(big.Rat).SetFrac(d.weights[i], d.total)
}

// Chances yields each outcome and its chance.
func (d Dist[T]) Chances() iter.Seq2[T, *big.Rat] {
	return func(yield func(T, *big.Rat) bool) {
		primes := primesOf(d.Total())
		for outcome, weight := range d.All() {
			if !yield(outcome, lowestTerms(weight, d.total, primes)) {
				return
			}
		}
	}
}

// Floats yields each outcome and its chance to 15 digits, which is much quicker than [Dist.Chances].
func (d Dist[T]) Floats() iter.Seq2[T, float64] {
	return func(yield func(T, float64) bool) {
		var x big.Float
		split := func(n *big.Int) (float64, int) {
			exponent := x.SetPrec(53).SetInt(n).MantExp(&x)
			mantissa, _ := x.Float64()
			return mantissa, exponent
		}
		total, totalExponent := split(d.Total())
		for outcome, weight := range d.All() {
			mantissa, exponent := split(weight)
			if !yield(outcome, math.Ldexp(mantissa/total, exponent-totalExponent)) {
				return
			}
		}
	}
}

// primesOf returns a divisor of n that has all of its prime factors. A total of dice is a high
// power of a few small primes, so for it this is a small number.
func primesOf(n *big.Int) *big.Int {
	primes, rest := big.NewInt(1), new(big.Int).Set(n)
	var p, quotient, remainder big.Int
	for candidate := int64(2); candidate < 1000 && words(rest) > 1; candidate++ {
		for power := 0; ; power++ {
			if quotient.QuoRem(rest, p.SetInt64(candidate), &remainder); remainder.Sign() != 0 {
				break
			}
			rest.Set(&quotient)
			if power == 0 {
				primes.Mul(primes, &p)
			}
		}
	}
	return primes.Mul(primes, rest)
}

// lowestTerms returns weight/total. It looks for common factors among the primes alone,
// since a GCD of two long numbers takes time in the square of their length.
func lowestTerms(weight, total, primes *big.Int) *big.Rat {
	chance := new(big.Rat).SetInt(weight)
	top, bottom := chance.Num(), chance.Denom().Set(total)
	for common := new(big.Int).Set(primes); ; common.Mul(common, common) {
		if common.GCD(nil, nil, common, top).Cmp(one) == 0 || common.GCD(nil, nil, common, bottom).Cmp(one) == 0 {
			return chance
		}
		top.Quo(top, common)
		bottom.Quo(bottom, common)
	}
}
