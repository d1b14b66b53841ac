package lab

import "math"

// A Sample sums up observations without keeping them (Welford, 1962; Pébay, 2008). The zero value is empty.
//
// Here and elsewhere, float64 round a product keeps processors from fusing it with a sum.
type Sample struct {
	count          int
	mean           float64
	squares, cubes float64 // of the deviations from the mean
	largest        float64 // of the observations' sizes
	graded         bool    // some observation was neither 0 nor 1
}

// Add records one observation.
func (s *Sample) Add(x float64) {
	s.count++
	n, step := float64(s.count), x-s.mean
	s.mean += step / n
	square := float64(step * (x - s.mean))
	s.cubes += float64(step / n * (float64(square*(n-2)) - float64(3*s.squares)))
	s.squares += square
	s.largest, s.graded = max(s.largest, math.Abs(x)), s.graded || x != 0 && x != 1
}

// Deviation returns the observations' standard deviation.
func (s Sample) Deviation() float64 { return math.Sqrt(s.squares / float64(max(s.count-1, 1))) }

// Mean estimates the mean of what was sampled. Its interval holds for rare events too.
//
// For yes and no it is Wilson's, corrected for continuity. Otherwise it is Student's, but lets the variance
// follow the mean as the sample's skew says it would. A rare prize then gets the interval of a rare event.
func (s Sample) Mean(confidence float64) Estimate {
	if s.count < 2 {
		return SumOfMeans(confidence, s)
	}
	n := float64(s.count)
	if !s.graded {
		return wilson(math.Round(s.mean*n), n, studentFactor(confidence, math.Inf(1)))
	}
	if s.squares == 0 {
		return Estimate{s.mean, s.mean, s.mean}
	}
	t, variance, skew := studentFactor(confidence, n-1), s.squares/(n-1), s.cubes/s.squares
	// Each bound d solves n (d − correction)² = t² (variance + skew × d). The correction is half an event.
	bound := func(side float64) float64 {
		correction, lean := side*math.Abs(skew)/(2*n), t*t*skew/(2*n)
		spread := t * t * max(variance+float64(skew*correction), 0) / n
		return s.mean + correction + lean + float64(side*math.Sqrt(float64(lean*lean)+spread))
	}
	return Estimate{Value: s.mean, Low: min(bound(-1), s.mean), High: max(bound(1), s.mean)}
}

func wilson(hits, n, z float64) Estimate {
	zz := float64(z * z)
	bound := func(hits, side float64) float64 {
		if hits < 0 || hits > n {
			return max(side, 0)
		}
		return (hits + float64(zz/2) + float64(side*z*math.Sqrt(hits*(n-hits)/n+float64(zz/4)))) / (n + zz)
	}
	return Estimate{Value: hits / n, Low: bound(hits-0.5, -1), High: bound(hits+0.5, 1)}
}

// Difference estimates the mean of paired differences. Where few pairs differ, the next could go
// either way, so the variance counts one more of the largest size on each side.
func (s Sample) Difference(confidence float64) Estimate {
	size := s.largest
	if size == 0 {
		size = 1
	}
	s.squares += float64(2 * size * size)
	return SumOfMeans(confidence, s)
}
