// Package stats holds the critical values, intervals and quantiles that lab, the games and the renderers share.
package stats

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"
)

// CriticalT returns the two-sided critical value of Student's t distribution.
// It is rounded to four decimals, because its last bits differ between processors.
func CriticalT(confidence, degreesOfFreedom float64) float64 {
	t := distuv.StudentsT{Sigma: 1, Nu: min(math.Round(degreesOfFreedom), 1e5)}
	key := [2]uint64{math.Float64bits(confidence), math.Float64bits(t.Nu)} // as bits, so that NaN equals itself
	if known, ok := criticalValues.Load(key); ok {
		return known.(float64)
	}
	tail := float64((1 - confidence) / 2)
	value := math.Round(t.Quantile(1-tail)*1e4) / 1e4
	criticalValues.Store(key, value)
	return value
}

// criticalValues caches CriticalT, which takes tens of microseconds. A sweep asks for the same value at every point.
var criticalValues sync.Map

// CriticalZ returns the two-sided critical value of the normal distribution, such as 1.96 for 0.95.
func CriticalZ(confidence float64) float64 { return CriticalT(confidence, math.Inf(1)) }

// Wilson returns the Wilson score interval of a proportion, with continuity correction.
func Wilson(hits, n, confidence float64) (low, high float64) {
	z := CriticalZ(confidence)
	zz := float64(z * z)
	bound := func(hits, side float64) float64 {
		if hits < 0 || hits > n {
			return max(side, 0)
		}
		return (hits + float64(zz/2) + float64(side*z*math.Sqrt(hits*(n-hits)/n+float64(zz/4)))) / (n + zz)
	}
	return bound(hits-0.5, -1), bound(hits+0.5, 1)
}

// Quantile returns the first of some sorted values whose cumulative weight reaches target, or the last if none does.
// It calls cumulative once for each value, in order, so cumulative may keep a running total.
func Quantile[T any](sorted []T, target float64, cumulative func(T) float64) (found T) {
	for _, found = range sorted {
		if cumulative(found) >= target {
			break
		}
	}
	return found
}
