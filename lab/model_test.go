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
		Params:  []Param{Number("odds", "", 0.5, 0, 0.5), Number("tilt", "", 0, 0, 1), Integer("prize", "", 100, 1, 1000)},
		Metrics: []Metric{{Name: "win"}, {Name: "pay"}},
	}
}

func chanceOf(v Values) float64 { return v.Float("odds") * (1 + v.Float("tilt")) }

func (coin) Bind(v Values) (Trial, error) {
	chance, prize, stream := chanceOf(v), v.Float("prize"), int(1000*v.Float("tilt"))
	return func(_ context.Context, seed Seed, metrics []float64) error {
		clear(metrics)
		// A tilt makes it another coin, so that shared seeds do not make every difference plain.
		if float64(seed.Trial(stream)>>11)/(1<<53) < chance {
			metrics[0], metrics[1] = 1, prize
		}
		return nil
	}, nil
}

// A solvedCoin can be solved, but only for prizes up to 500.
type solvedCoin struct{ coin }

func (solvedCoin) Solve(_ context.Context, v Values) (*Solution, error) {
	if v.Int("prize") > 500 {
		return nil, ErrTooLarge
	}
	p := chanceOf(v)
	return &Solution{Metrics: [][]Outcome{{{0, 1 - p, nil}, {1, p, nil}}, {{0, 1 - p, nil}, {v.Float("prize"), p, nil}}}}, nil
}

func studyOf(t *testing.T, model Model, settings ...string) Study {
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

// expectCoverage fails unless the share of seeds whose interval covers the truth is 95%, or at most the highest.
func expectCoverage(t *testing.T, what string, seeds int, highest, truth float64, estimate func(Seed) Estimate) {
	t.Helper()
	var covered float64
	for seed := range Seed(seeds) {
		if estimate(seed).covers(truth) {
			covered++
		}
	}
	share, luck := covered/float64(seeds), 2.5*math.Sqrt(0.95*0.05/float64(seeds))
	if t.Logf("%s: %.3f", what, share); share < Confidence-luck || share > highest+luck {
		t.Errorf("%s: %.3f of the intervals cover the truth", what, share)
	}
}
