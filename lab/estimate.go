package lab

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Confidence is the share of intervals that hold the true value, wherever no other is stated.
const Confidence = 0.95

// An Estimate is a sampled figure with its confidence interval.
type Estimate struct {
	Value     float64
	Low, High float64 // infinite if there are too few observations to tell
}

// Margin returns the farther of the interval's ends from the value.
func (e Estimate) Margin() float64 { return max(e.High-e.Value, e.Value-e.Low) }

// SumOfMeans estimates the sum of the means of independent samples. Its interval is Student's,
// with the degrees of freedom of Satterthwaite (1946): (Σv)² / Σ(v²/(n − 1)), where v is the variance of a mean.
func SumOfMeans(confidence float64, samples ...Sample) Estimate {
	var sum, variance, spread float64
	known := true
	for _, s := range samples {
		n := float64(s.count)
		v := s.squares / (n - 1) / n
		sum += s.mean
		variance += v
		spread += v * v / (n - 1)
		known = known && s.count > 1
	}
	var margin float64
	if !known {
		margin = math.Inf(1)
	} else if spread > 0 {
		margin = float64(studentFactor(confidence, variance*variance/spread) * math.Sqrt(variance))
	}
	return Estimate{Value: sum, Low: sum - margin, High: sum + margin}
}

// studentFactor is rounded as in a printed table, since its last bits differ between processors.
func studentFactor(confidence, freedom float64) float64 {
	t := distuv.StudentsT{Sigma: 1, Nu: min(math.Round(freedom), 1e5)}
	return math.Round(t.Quantile(1-(1-confidence)/2)*1e4) / 1e4
}
