package boarding

import (
	"errors"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

func TestModelTrialsMatchItsSolution(t *testing.T) {
	values, valuesErr := Model().Schema().Values("class=m6", "skill=80")
	solution, solveErr := Model().Solve(t.Context(), values)
	trial, bindErr := Model().Bind(values)
	if err := errors.Join(valuesErr, solveErr, bindErr); err != nil {
		t.Fatal(err)
	}
	samples := make([]lab.Sample, 2)
	metrics := make([]float64, 2)
	for i := range 20_000 {
		if err := trial(t.Context(), lab.Seed(1).Trial(i), metrics); err != nil {
			t.Fatal(err)
		}
		samples[0].Add(metrics[0])
		samples[1].Add(metrics[1])
	}
	for i, sample := range samples {
		exactMean := 0.0
		for _, o := range solution.Metrics[i] {
			exactMean += o.Value * o.Chance
		}
		if got := sample.Mean(0.9999); exactMean < got.Low || exactMean > got.High {
			t.Errorf("metric %d is %v when solved, and %v when sampled", i, exactMean, got)
		}
	}
}
