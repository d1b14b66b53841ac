package lab

import (
	"math"
	"testing"
)

func TestTallyKeepsWitnessesAndBoundsItsSize(t *testing.T) {
	const trials = 200_000
	var tally Tally
	values := Seed(1).Rand().Perm(trials)
	for trial, value := range values {
		tally.add(float64(value), trial)
	}
	for _, share := range []float64{0, 0.25, 0.5, 1} {
		w := tally.Quantile(share)
		if float64(values[w.Trial]) != w.Value || math.Abs(w.Value-share*(trials-1)) > share*100 {
			t.Errorf("quantile %v is %+v", share, w)
		}
	}
	if len(tally.buckets) > maxTallyValues {
		t.Errorf("it holds %d values", len(tally.buckets))
	}
}
