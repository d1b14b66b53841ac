package lab

import (
	"fmt"
	"reflect"
	"testing"
)

func TestIntervalsCoverCommonAndRareEvents(t *testing.T) {
	// Counts are whole, so the coverage for rare events is unavoidably a little above 95%.
	for _, c := range []struct{ odds, maxCoverage float64 }{{0.5, 0.96}, {0.03, 0.97}, {0.004, 1}, {0.00017, 1}} {
		s := newStudy(t, coin{}, fmt.Sprint("odds=", c.odds))
		for metric, truth := range []float64{c.odds, 100 * c.odds} {
			if metric == 1 && c.odds < 0.001 {
				continue // the size of a prize that was never won cannot be estimated
			}
			name := fmt.Sprint("odds ", c.odds, ", metric ", metric)
			checkCoverage(t, name, 600, c.maxCoverage, truth, func(seed Seed) Estimate {
				s.Seed = seed
				return must(s.Run(t.Context(), 1000)).Metrics[metric].Mean()
			})
		}
	}
}

func TestIntervalsCoverWhenPrecisionStopsTheRun(t *testing.T) {
	for _, c := range []struct{ odds, precision, maxCoverage float64 }{{0.3, 0.015, 0.96}, {0.001, 0.002, 1}} {
		s := newStudy(t, coin{}, fmt.Sprint("odds=", c.odds))
		checkCoverage(t, fmt.Sprint("odds ", c.odds), 500, c.maxCoverage, c.odds, func(seed Seed) Estimate {
			s.Seed = seed
			samples := must(s.RunUntil(t.Context(), c.precision, 1e6, 0))
			mean := samples.Metrics[0].Mean()
			if !samples.Precise || mean.Margin() > c.precision || mean.Margin() < c.precision/3 {
				t.Fatalf("%d runs gave %+v", samples.Runs, mean)
			}
			return mean
		})
	}
	samples := must(newStudy(t, coin{}).RunUntil(t.Context(), 1e-9, 5000))
	if samples.Precise || samples.Runs != 5000 {
		t.Errorf("an impossible precision took %d runs", samples.Runs)
	}
}

func TestRunIsTheSameOnAnyNumberOfWorkers(t *testing.T) {
	s := newStudy(t, coin{})
	want := must(s.Run(t.Context(), 5000))
	s.Executor = Pool{Workers: 7}
	if got := must(s.Run(t.Context(), 5000)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
