package lab

import (
	"context"
	"slices"
)

// A Comparison says how a change of parameters moves each metric.
type Comparison struct {
	Runs          int // of each version, for the figures below
	Before, After []Estimate
	Difference    []Estimate // after less before
	Decided       bool       // the chosen metric does differ
}

// Compare plays the study's values and the changed ones on the same seeds, until one metric's
// difference is decided or the most runs are reached.
//
// Stopping when a difference looks large would overstate it. So the runs that decide are put
// aside, and the figures come from fresh ones, which makes their intervals true 95% intervals.
func (s Study) Compare(ctx context.Context, changed Values, metric, most int) (*Comparison, error) {
	if err := checkRuns(most, 2); err != nil {
		return nil, err
	}
	looks := Looks(firstLook, most)
	pilot := s.newPairs(changed, "deciding")
	var lead Estimate
	for _, runs := range looks {
		if err := pilot.extend(ctx, s, runs); err != nil {
			return nil, err
		}
		if lead = pilot.differences[metric].Difference(1 - (1-Confidence)/float64(len(looks))); lead.Low > 0 || lead.High < 0 {
			break
		}
	}

	// Twice as many make it unlikely that a true difference is lost again.
	fresh := s.newPairs(changed, "measuring")
	if err := fresh.extend(ctx, s, min(2*pilot.plan.Hi, most)); err != nil {
		return nil, err
	}
	c := &Comparison{Runs: fresh.plan.Hi, Before: means(fresh.versions[0]), After: means(fresh.versions[1])}
	for _, differences := range fresh.differences {
		c.Difference = append(c.Difference, differences.Difference(Confidence))
	}
	found := c.Difference[metric]
	c.Decided = lead.Low > 0 && found.Low > 0 || lead.High < 0 && found.High < 0
	return c, nil
}

// Looks returns the sizes at which to look whether a question is decided, each half as large again
// as the one before. Share the risk of a wrong answer among them. The first must be at least 2.
func Looks(first, last int) (sizes []int) {
	for size := first; size < last; size += size / 2 {
		sizes = append(sizes, size)
	}
	return append(sizes, last)
}

// pairs are trials of two versions of a model, on the same seeds.
type pairs struct {
	plan        trialPlan
	versions    [2][]Sample
	differences []Sample
}

func (s Study) newPairs(changed Values, stream string) *pairs {
	empty := make([]Sample, len(s.Model.Schema().Metrics))
	plan := trialPlan{Points: []Values{s.Values, changed}, Seed: s.Seed.Stream(stream)}
	return &pairs{plan, [2][]Sample{slices.Clone(empty), slices.Clone(empty)}, empty}
}

func (p *pairs) extend(ctx context.Context, s Study, runs int) error {
	const mostHeld = 100_000 // trials of the first version that wait for the second's
	for p.plan.Hi < runs {
		p.plan.Lo, p.plan.Hi = p.plan.Hi, min(p.plan.Hi+mostHeld, runs)
		var before []float64
		err := s.play(ctx, p.plan, func(trials int) { s.report(p.plan.Lo+trials/2, runs) }, func(version, _ int, metrics []float64) {
			for i, x := range metrics {
				p.versions[version][i].Add(x)
				if version == 0 {
					before = append(before, x)
				} else {
					p.differences[i].Add(x - before[0])
					before = before[1:]
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
