package lab

import (
	"fmt"
	"testing"
)

func TestIntervalsCoverWhenCompareStops(t *testing.T) {
	for _, tilt := range []float64{0.002, 0.15} {
		s := newStudy(t, coin{}, "odds=0.3")
		decided := 0
		const seeds = 400
		checkCoverage(t, fmt.Sprint("tilt ", tilt), seeds, 0.95, 0.3*tilt, func(seed Seed) Estimate {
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
