// Package distribution shows the distribution of a number: as JSON, as a table with bars, and as a chart.
package distribution

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A Summary is a distribution in its JSON form. Fractions are left out where they are not known.
type Summary struct {
	Mean         float64    `json:"mean"`
	MeanFraction Fraction   `json:"mean_fraction,omitzero"`
	Deviation    float64    `json:"deviation"`
	Quartiles    [3]float64 `json:"quartiles"` // the least values with a chance of ¼, ½ and ¾ of no more
	Outcomes     []Outcome  `json:"distribution"`
}

// An Outcome is a lab.Outcome in its JSON form.
type Outcome struct {
	Value    float64  `json:"value"`
	Chance   float64  `json:"probability"`
	Fraction Fraction `json:"fraction,omitzero"`
	AtLeast  float64  `json:"at_least"` // the chance of this value or a higher one
	AtMost   float64  `json:"at_most"`
}

// A Fraction is written as "a/b", even if b is 1.
type Fraction struct{ *big.Rat }

// MarshalText implements encoding.TextMarshaler.
func (f Fraction) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// Of sums up outcomes that are in rising order. If a game may never end, their chances fall short of 1:
// the mean and the deviation count the rest as 0, and the quartiles are of the games that do end.
func Of(outcomes []lab.Outcome) Summary {
	s := Summary{MeanFraction: Fraction{exactMean(outcomes)}, Outcomes: make([]Outcome, len(outcomes))}
	var below, above float64 // each is summed from its own end, so that a thin tail keeps its digits
	for i, o := range outcomes {
		below += o.Chance
		s.Outcomes[i] = Outcome{Value: o.Value, Chance: o.Chance, Fraction: Fraction{o.Exact}, AtMost: min(below, 1)}
		s.Mean += float64(o.Value * o.Chance)
	}
	for i, o := range slices.Backward(outcomes) {
		above += o.Chance
		s.Outcomes[i].AtLeast = min(above, 1)
	}
	if s.MeanFraction.Rat != nil {
		s.Mean, _ = s.MeanFraction.Float64()
	}
	variance := float64(s.Mean * s.Mean * (1 - s.ends()))
	for _, o := range outcomes {
		variance += float64((o.Value - s.Mean) * (o.Value - s.Mean) * o.Chance)
	}
	s.Deviation = math.Sqrt(variance)
	s.Quartiles = [3]float64{s.quantile(0.25), s.quantile(0.5), s.quantile(0.75)}
	return s
}

// ends returns the sum of the chances, which is 1 unless it falls short by more than rounding.
func (s Summary) ends() float64 {
	if len(s.Outcomes) > 0 && s.Outcomes[0].AtLeast < 1-1e-9 {
		return s.Outcomes[0].AtLeast
	}
	return 1
}

// quantile returns the least value with that chance of no more, among the games that end.
func (s Summary) quantile(share float64) (value float64) {
	const rounding = 1e-12 // so that a sum of just one half counts as that
	for _, o := range s.Outcomes {
		value = o.Value
		if o.AtMost/s.ends() >= share-rounding {
			break
		}
	}
	return value
}

// exactMean returns nil unless every chance and value is exact. It sums over one denominator, to reduce only once.
func exactMean(outcomes []lab.Outcome) *big.Rat {
	if len(outcomes) == 0 {
		return nil
	}
	top, bottom := new(big.Int), big.NewInt(1)
	var own, scale, remainder big.Int
	for _, o := range outcomes {
		value := exactValue(o.Value)
		if o.Exact == nil || value == nil {
			return nil
		}
		own.Mul(o.Exact.Denom(), value.Denom())
		if scale.QuoRem(bottom, &own, &remainder); remainder.Sign() != 0 {
			scale.Quo(&own, scale.GCD(nil, nil, &own, &remainder))
			top.Mul(top, &scale)
			scale.Quo(bottom.Mul(bottom, &scale), &own)
		}
		top.Add(top, own.Mul(scale.Mul(&scale, value.Num()), o.Exact.Num()))
	}
	return new(big.Rat).SetFrac(top, bottom)
}

// exactValue takes 0.1 for a tenth, and returns nil for a value that looks rounded, as a third does.
func exactValue(x float64) *big.Rat {
	if x == math.Trunc(x) {
		return new(big.Rat).SetFloat64(x)
	}
	short := strconv.FormatFloat(x, 'g', 12, 64)
	if back, _ := strconv.ParseFloat(short, 64); back != x {
		return nil
	}
	value, _ := new(big.Rat).SetString(short)
	return value
}
