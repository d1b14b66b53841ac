package lab

import (
	"context"
	"math"
	"testing"
)

// A coin is a model with known answers. It pays a prize with a chance of odds × (1 + tilt).
type coin struct{}

func (coin) Schema() Schema {
	return Schema{
		Params: []Param{
			Number("odds", "", 0.5, 0, 0.5),
			Number("tilt", "", 0, 0, 1),
			Integer("prize", "", 100, 1, 1000),
		},
		Metrics: []Metric{{Name: "win"}, {Name: "pay"}},
	}
}

func winChance(v Values) float64 { return v.Float("odds") * (1 + v.Float("tilt")) }

func (coin) Bind(v Values) (Trial, error) {
	chance := winChance(v)
	prize := v.Float("prize")
	stream := int(1000 * v.Float("tilt"))
	return func(_ context.Context, seed Seed, metrics []float64) error {
		clear(metrics)
		// Each tilt has its own random numbers. Otherwise shared seeds would make every difference obvious.
		if float64(seed.Trial(stream)>>11)/(1<<53) < chance {
			metrics[0], metrics[1] = 1, prize
		}
		return nil
	}, nil
}

// A solvableCoin can be solved, but only for prizes up to 500.
type solvableCoin struct{ coin }

func (solvableCoin) Solve(_ context.Context, v Values) (*Solution, error) {
	if v.Int("prize") > 500 {
		return nil, ErrTooLarge
	}
	p := winChance(v)
	loss := Outcome{Value: 0, Chance: 1 - p}
	win := []Outcome{loss, {Value: 1, Chance: p}}
	pay := []Outcome{loss, {Value: v.Float("prize"), Chance: p}}
	return &Solution{Metrics: [][]Outcome{win, pay}}, nil
}

func newStudy(t *testing.T, model Model, settings ...string) Study {
	values, err := model.Schema().Values(settings...)
	if err != nil {
		t.Fatal(err)
	}
	return Study{Model: model, Values: values, Seed: 1}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (e Estimate) covers(x float64) bool { return e.Low <= x && x <= e.High }

// checkCoverage checks that the share of seeds whose interval contains the truth
// is from 95% to maxCoverage, allowing for sampling error.
func checkCoverage(t *testing.T, what string, seeds int, maxCoverage, truth float64, estimate func(Seed) Estimate) {
	t.Helper()
	var covered float64
	for seed := range Seed(seeds) {
		if estimate(seed).covers(truth) {
			covered++
		}
	}
	share := covered / float64(seeds)
	tolerance := 2.5 * math.Sqrt(0.95*0.05/float64(seeds))
	t.Logf("%s: %.3f", what, share)
	if share < Confidence-tolerance || share > maxCoverage+tolerance {
		t.Errorf("%s: %.3f of the intervals cover the truth", what, share)
	}
}
