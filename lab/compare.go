package lab

import "context"

// A Comparison shows how a change of parameters affects each metric.
type Comparison struct {
	Runs          int // the number of trials of each version behind the estimates
	Before, After []Estimate
	Difference    []Estimate // after minus before
	Decided       bool       // the difference in the chosen metric is statistically significant
}

// Compare plays the study's values and the changed values on the same seeds, until the difference in
// one metric is significant or each version has played maxRuns trials.
//
// Stopping as soon as a difference looks large would overstate it. So the trials that decide when to stop
// are discarded, and the estimates come from fresh trials. Their intervals then have true 95% coverage.
func (s Study) Compare(ctx context.Context, changed Values, metric, maxRuns int) (*Comparison, error) {
	if err := checkRuns(maxRuns, 2); err != nil {
		return nil, err
	}
	looks := Looks(initialRuns, maxRuns)
	confidencePerLook := 1 - (1-Confidence)/float64(len(looks)) // the Bonferroni correction
	pilot := s.newPairedSamples(changed, "deciding")
	var pilotDifference Estimate
	for _, runs := range looks {
		if err := pilot.extend(ctx, s, runs); err != nil {
			return nil, err
		}
		pilotDifference = pilot.differences[metric].Difference(confidencePerLook)
		if pilotDifference.Low > 0 || pilotDifference.High < 0 {
			break
		}
	}

	// With twice as many trials, a real difference is unlikely to be missed the second time.
	fresh := s.newPairedSamples(changed, "measuring")
	if err := fresh.extend(ctx, s, min(2*pilot.plan.Hi, maxRuns)); err != nil {
		return nil, err
	}
	c := &Comparison{Runs: fresh.plan.Hi, Before: estimateMeans(fresh.before), After: estimateMeans(fresh.after)}
	for _, differences := range fresh.differences {
		c.Difference = append(c.Difference, differences.Difference(Confidence))
	}
	bothPositive := pilotDifference.Low > 0 && c.Difference[metric].Low > 0
	bothNegative := pilotDifference.High < 0 && c.Difference[metric].High < 0
	c.Decided = bothPositive || bothNegative
	return c, nil
}

// Looks returns the sample sizes at which a sequential test checks whether it can stop. They start at
// first, which must be at least 2, grow by half each time, and end at last.
// The caller should divide its error rate among them.
func Looks(first, last int) (sizes []int) {
	for size := first; size < last; size += size / 2 {
		sizes = append(sizes, size)
	}
	return append(sizes, last)
}

// pairedSamples holds the results of two versions of a model on the same seeds, with one Sample for each metric.
type pairedSamples struct {
	plan                       trialPlan
	before, after, differences []Sample
}

func (s Study) newPairedSamples(changed Values, stream string) *pairedSamples {
	metrics := len(s.Model.Schema().Metrics)
	return &pairedSamples{
		plan:        trialPlan{Points: []Values{s.Values, changed}, Seed: s.Seed.Stream(stream)},
		before:      make([]Sample, metrics),
		after:       make([]Sample, metrics),
		differences: make([]Sample, metrics),
	}
}

// extend plays more trials, until each version has played the given number.
func (p *pairedSamples) extend(ctx context.Context, s Study, runs int) error {
	// The first version's results are kept in memory until the second version has played the same seeds.
	const maxBufferedTrials = 100_000
	progress := func(trials int) { s.report(p.plan.Lo+trials/2, runs) }
	for p.plan.Hi < runs {
		p.plan.Lo = p.plan.Hi
		p.plan.Hi = min(p.plan.Lo+maxBufferedTrials, runs)
		var unpaired []float64
		err := s.play(ctx, p.plan, progress, func(version, _ int, metrics []float64) {
			for i, x := range metrics {
				if version == 0 {
					p.before[i].Add(x)
					unpaired = append(unpaired, x)
				} else {
					p.after[i].Add(x)
					p.differences[i].Add(x - unpaired[0])
					unpaired = unpaired[1:]
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
