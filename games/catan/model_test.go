package catan

import (
	"math"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

func TestModelUsesItsWeights(t *testing.T) {
	const trials = 5000
	model := Model()
	meanVariance := func(settings ...string) float64 {
		trial := must(model.Bind(must(model.Schema().Values(settings...))))
		metrics := make([]float64, len(model.Schema().Metrics))
		var sample lab.Sample
		for i := range trials {
			must(0, trial(t.Context(), lab.Seed(1).Trial(i), metrics))
			sample.Add(metrics[Variance])
		}
		last := slices.Clone(metrics)
		must(0, trial(t.Context(), lab.Seed(1).Trial(trials-1), metrics))
		if !slices.Equal(metrics, last) {
			t.Errorf("one seed gave %v and then %v", last, metrics)
		}
		return sample.Mean(lab.Confidence).Value
	}
	defaults := meanVariance()
	doubled := meanVariance("wood=0.55", "sheep=0.45", "wheat=0.6", "brick=0.4", "ore=0.5")
	if math.Abs(defaults-0.0419) > 0.001 || !near(doubled, 4*defaults) {
		t.Errorf("the mean variance is %v, and %v with every weight doubled", defaults, doubled)
	}
}
