package odds

import (
	"cmp"
	"iter"
	"math"
	"math/big"
	"slices"
)

// A Dist is a discrete probability distribution. Each outcome has a positive integer weight, and its
// probability is that weight divided by [Dist.Total]. Outcomes are in the order in which they were first added.
// The zero value has no outcomes.
//
// A Dist is immutable and may share its weights with others, so do not modify a *big.Int that it returns.
type Dist[T comparable] struct {
	outcomes []T
	weights  []*big.Int
	total    *big.Int
}

var one = big.NewInt(1)

// Sure returns the distribution with only one outcome.
func Sure[T comparable](outcome T) Dist[T] {
	return Dist[T]{outcomes: []T{outcome}, weights: []*big.Int{one}, total: one}
}

// Die returns the distribution of a fair die whose faces are numbered from 1.
func Die(sides int) Dist[int] {
	d := Dist[int]{total: big.NewInt(int64(max(sides, 0)))}
	for face := range sides {
		d.appendOutcome(face+1, one)
	}
	return d
}

// appendOutcome is for building a Dist. It neither checks for a duplicate nor updates the total.
func (d *Dist[T]) appendOutcome(outcome T, weight *big.Int) {
	d.outcomes = append(d.outcomes, outcome)
	d.weights = append(d.weights, weight)
}

// Uniform returns the distribution of a fair die with the given faces. A face that is listed twice is twice as likely.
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

// Total returns the sum of the weights, which is the denominator of every probability.
func (d Dist[T]) Total() *big.Int {
	if d.total == nil {
		return new(big.Int)
	}
	return d.total
}

// Sorted returns d with its outcomes in ascending order.
func Sorted[T cmp.Ordered](d Dist[T]) Dist[T] {
	if slices.IsSorted(d.outcomes) {
		return d
	}
	order := make([]int, d.Len())
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(d.outcomes[i], d.outcomes[j]) })
	sorted := Dist[T]{outcomes: make([]T, d.Len()), weights: make([]*big.Int, d.Len()), total: d.total}
	for to, from := range order {
		sorted.outcomes[to], sorted.weights[to] = d.At(from)
	}
	return sorted
}

// Mean returns the mean of d, which must have at least one outcome.
func Mean(d Dist[int]) *big.Rat {
	var sum, term big.Int
	for value, weight := range d.All() {
		sum.Add(&sum, term.Mul(term.SetInt64(int64(value)), weight))
	}
	return new(big.Rat).SetFrac(&sum, d.total)
}

// Chance returns the probability of one outcome.
func (d Dist[T]) Chance(outcome T) *big.Rat {
	i := slices.Index(d.outcomes, outcome)
	if i < 0 {
		return new(big.Rat)
	}
	return new(big.Rat).SetFrac(d.weights[i], d.total)
}

// Chances yields each outcome and its probability.
func (d Dist[T]) Chances() iter.Seq2[T, *big.Rat] {
	return func(yield func(T, *big.Rat) bool) {
		primes := primeFactorProduct(d.Total())
		for outcome, weight := range d.All() {
			if !yield(outcome, lowestTerms(weight, d.total, primes)) {
				return
			}
		}
	}
}

// Floats yields each outcome and its probability to 15 digits. It is much faster than [Dist.Chances].
func (d Dist[T]) Floats() iter.Seq2[T, float64] {
	return func(yield func(T, float64) bool) {
		// Weights can overflow a float64, so mantissas and exponents are divided separately.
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

// primeFactorProduct returns a divisor of n that is divisible by every prime factor of n. The total weight
// of a roll of dice is made of high powers of a few small primes, so the result is usually small.
func primeFactorProduct(n *big.Int) *big.Int {
	primes := big.NewInt(1)
	rest := new(big.Int).Set(n)
	var p, quotient, remainder big.Int
	for candidate := int64(2); candidate < 1000 && wordLen(rest) > 1; candidate++ {
		for power := 0; ; power++ {
			quotient.QuoRem(rest, p.SetInt64(candidate), &remainder)
			if remainder.Sign() != 0 {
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

// lowestTerms returns weight/total in lowest terms. It looks for common factors only among the given
// product of total's primes, because the GCD of two long numbers takes quadratic time.
func lowestTerms(weight, total, primes *big.Int) *big.Rat {
	chance := new(big.Rat).SetInt(weight)
	// These point into chance. Setting them directly avoids the GCD that big.Rat would compute.
	numerator := chance.Num()
	denominator := chance.Denom().Set(total)
	common := new(big.Int).Set(primes)
	for {
		common.GCD(nil, nil, common, numerator)
		if common.Cmp(one) != 0 {
			common.GCD(nil, nil, common, denominator)
		}
		if common.Cmp(one) == 0 {
			return chance
		}
		numerator.Quo(numerator, common)
		denominator.Quo(denominator, common)
		common.Mul(common, common) // squaring removes a high power in few rounds
	}
}

// A Tally builds a [Dist] from outcomes and weights. The zero value is empty.
type Tally[T comparable] struct {
	indexOf  map[T]int
	outcomes []T
	weights  []*big.Int
}

// Add increases an outcome's weight. A weight of 0 or less is ignored.
func (t *Tally[T]) Add(outcome T, weight *big.Int) {
	if weight.Sign() <= 0 {
		return
	}
	if i, known := t.indexOf[outcome]; known {
		t.weights[i].Add(t.weights[i], weight)
		return
	}
	if t.indexOf == nil {
		t.indexOf = map[T]int{}
	}
	t.indexOf[outcome] = len(t.outcomes)
	t.outcomes = append(t.outcomes, outcome)
	t.weights = append(t.weights, new(big.Int).Set(weight))
}

// Dist returns the distribution of everything added so far, and empties the tally.
func (t *Tally[T]) Dist() Dist[T] {
	d := Dist[T]{outcomes: t.outcomes, weights: t.weights, total: new(big.Int)}
	for _, weight := range d.weights {
		d.total.Add(d.total, weight)
	}
	*t = Tally[T]{}
	return d
}

// addScaled adds f(outcome) to t for each outcome of d, with its weight multiplied by factor.
func addScaled[T, U comparable](b *Budget, t *Tally[U], d Dist[T], factor *big.Int, f func(T) U) error {
	if err := b.spend(d.Len(), lookupSteps+productSteps(wordLen(d.Total()), wordLen(factor))); err != nil {
		return err
	}
	var product big.Int
	before := len(t.outcomes)
	for outcome, weight := range d.All() {
		t.Add(f(outcome), product.Mul(weight, factor))
	}
	if err := b.checkMemory(len(t.outcomes), wordLen(d.Total())+wordLen(factor)); err != nil {
		return err
	}
	return b.spend(len(t.outcomes)-before, outcomeSteps)
}
