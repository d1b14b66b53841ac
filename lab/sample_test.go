package lab

import (
	"math"
	"testing"
)

func TestMeanMatchesStudentsTable(t *testing.T) {
	var s Sample
	for _, x := range []float64{1, 2, 3, 4, 5} {
		s.Add(x)
	}
	margin := 2.7764 * math.Sqrt(2.5/5) // Student's t for 4 degrees of freedom
	got := s.Mean(Confidence)
	if got.Value != 3 || math.Abs(got.High-3-margin) > 1e-12 || math.Abs(3-got.Low-margin) > 1e-12 {
		t.Errorf("got %+v, want 3 ± %v", got, margin)
	}
}

func TestOneObservationGivesAnInfiniteInterval(t *testing.T) {
	var s Sample
	s.Add(4)
	if got := s.Mean(Confidence); got != (Estimate{4, math.Inf(-1), math.Inf(1)}) {
		t.Errorf("got %+v", got)
	}
}

func TestSumOfMeansHas95PercentCoverage(t *testing.T) {
	const repeats = 4000
	random := Seed(1).Rand()
	covered := 0.0
	for range repeats {
		var wide, narrow Sample
		for range 6 {
			wide.Add(1 + 10*random.NormFloat64())
			narrow.Add(2 + random.NormFloat64())
		}
		if e := SumOfMeans(Confidence, wide, narrow); e.Low <= 3 && 3 <= e.High {
			covered++
		}
	}
	if share := covered / repeats; math.Abs(share-Confidence) > 0.012 {
		t.Errorf("%.3f of the intervals cover the truth", share)
	}
}
