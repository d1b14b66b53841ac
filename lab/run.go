package lab

import (
	"context"
	"math"
	"slices"
)

// firstLook is how many trials are run before anything is judged by them.
const firstLook = 1000

// Samples are what a run of trials gave.
type Samples struct {
	Runs    int
	Metrics []Tally // in the schema's order
	Precise bool    // RunUntil reached its precision
}

// Run samples the model that many times. Trial i has the seed Seed.Trial(i).
func (s Study) Run(ctx context.Context, runs int) (*Samples, error) {
	if err := checkRuns(runs, 1); err != nil {
		return nil, err
	}
	samples := &Samples{Metrics: make([]Tally, len(s.Model.Schema().Metrics))}
	return samples, s.extend(ctx, samples, runs)
}

// RunUntil samples until the intervals of the given metrics, or of all if none is given, reach no
// farther than precision from their means, or until it has run the most that it may.
//
// It looks only at their widths and never at their places, which leaves them their 95%.
func (s Study) RunUntil(ctx context.Context, precision float64, most int, metrics ...int) (*Samples, error) {
	samples, err := s.Run(ctx, min(firstLook, most))
	for err == nil {
		// Whatever has not come up in n trials may still have a chance of 3/n.
		needed := 3 / precision
		for i := range samples.Metrics {
			if len(metrics) == 0 || slices.Contains(metrics, i) {
				excess := samples.Metrics[i].Mean().Margin() / precision
				needed = max(needed, float64(samples.Runs)*excess*excess)
			}
		}
		runs := float64(samples.Runs)
		if samples.Precise = needed <= runs; samples.Precise || samples.Runs == most {
			break
		}
		// An early guess at the need is rough, so it is approached in stages.
		err = s.extend(ctx, samples, int(math.Ceil(min(needed*1.03, runs*10, float64(most)))))
	}
	return samples, err
}

func (s Study) extend(ctx context.Context, samples *Samples, runs int) error {
	plan := trialPlan{Points: []Values{s.Values}, Seed: s.Seed, Lo: samples.Runs, Hi: runs}
	samples.Runs = runs
	return s.play(ctx, plan, func(trials int) { s.report(plan.Lo+trials, runs) }, func(_, trial int, metrics []float64) {
		for i, x := range metrics {
			samples.Metrics[i].add(x, trial)
		}
	})
}
