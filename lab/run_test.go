package lab

import (
	"fmt"
	"math"
	"reflect"
	"testing"
)

func TestIntervalsCoverCommonAndRareEvents(t *testing.T) {
	// Counts are whole, so an interval for a few events cannot help covering a little more.
	for _, c := range []struct{ odds, highest float64 }{{0.5, 0.96}, {0.03, 0.97}, {0.004, 1}, {0.00017, 1}} {
		s := studyOf(t, coin{}, fmt.Sprint("odds=", c.odds))
		for metric, truth := range []float64{c.odds, 100 * c.odds} {
			if metric == 1 && c.odds < 0.001 {
				continue // nothing can tell the size of a prize that has never come up
			}
			expectCoverage(t, fmt.Sprint("odds ", c.odds, ", metric ", metric), 600, c.highest, truth, func(seed Seed) Estimate {
				s.Seed = seed
				return must(s.Run(t.Context(), 1000)).Metrics[metric].Mean()
			})
		}
	}
}

func TestIntervalsCoverWhenPrecisionStopsTheRun(t *testing.T) {
	for _, c := range []struct{ odds, precision, highest float64 }{{0.3, 0.015, 0.96}, {0.001, 0.002, 1}} {
		s := studyOf(t, coin{}, fmt.Sprint("odds=", c.odds))
		expectCoverage(t, fmt.Sprint("odds ", c.odds), 500, c.highest, c.odds, func(seed Seed) Estimate {
			s.Seed = seed
			samples := must(s.RunUntil(t.Context(), c.precision, 1e6, 0))
			mean := samples.Metrics[0].Mean()
			if !samples.Precise || mean.Margin() > c.precision || mean.Margin() < c.precision/3 {
				t.Fatalf("%d runs gave %+v", samples.Runs, mean)
			}
			return mean
		})
	}
	if samples := must(studyOf(t, coin{}).RunUntil(t.Context(), 1e-9, 5000)); samples.Precise || samples.Runs != 5000 {
		t.Errorf("an impossible precision took %d runs", samples.Runs)
	}
}

func TestIntervalsCoverWhenCompareStops(t *testing.T) {
	for _, tilt := range []float64{0.002, 0.15} {
		s, decided := studyOf(t, coin{}, "odds=0.3"), 0
		const seeds = 400
		expectCoverage(t, fmt.Sprint("tilt ", tilt), seeds, 0.95, 0.3*tilt, func(seed Seed) Estimate {
			s.Seed = seed
			c := must(s.Compare(t.Context(), s.Values.With("tilt", tilt), 0, 4000))
			if c.Decided {
				decided++
			}
			return c.Difference[0]
		})
		if large := tilt > 0.1; large && decided < seeds*9/10 || !large && decided > seeds/20 {
			t.Errorf("a tilt of %v was decided %d times in %d", tilt, decided, seeds)
		}
	}
}

func TestRunIsTheSameOnAnyNumberOfWorkers(t *testing.T) {
	s := studyOf(t, coin{})
	want := must(s.Run(t.Context(), 5000))
	s.Executor = Pool{Workers: 7}
	if got := must(s.Run(t.Context(), 5000)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTallyNamesItsWitnessesAndStaysSmall(t *testing.T) {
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
	if len(tally.counts) > mostValues {
		t.Errorf("it holds %d values", len(tally.counts))
	}
}
