package lab

import (
	"math"
	"testing"
)

func TestAnOptionThatMayBeBetterSomewhereIsNotDominated(t *testing.T) {
	near := func(mean float64) Estimate { return Estimate{mean, mean - 0.01, mean + 0.01} }
	table := [][]Estimate{{near(0.6), near(0.49)}, {near(0.4), near(0.5)}}
	picks, _, err := Study{}.solvePlayer(t.Context(), []string{"a", "b"}, table, true)
	if b := picks[1]; err != nil || b.DominatedBy != "" || math.Abs(b.Share.Value-11.0/21) > 1e-9 {
		t.Errorf("got %+v, %v", b, err)
	}
}

func TestOnlyAClearGapDominates(t *testing.T) {
	row := func(margin float64, means ...float64) (estimates []Estimate) {
		for _, mean := range means {
			estimates = append(estimates, Estimate{mean, mean - margin, mean + margin})
		}
		return estimates
	}
	table := [][]Estimate{row(0.01, 0.5, 0.3), row(0.01, 0.495, 0.305), row(0.01, 0.5, 0.1), row(0.01, 0.2, 0.9)}
	picks, value, err := Study{}.solvePlayer(t.Context(), []string{"a", "like a", "worse", "other"}, table, true)
	for _, p := range picks {
		dominated := p.Option == "worse"
		if dominated != (p.DominatedBy != "") || dominated && p.Share.Value != 0 {
			t.Errorf("got %+v", p)
		}
	}
	if err != nil || value.Low == value.High || !value.covers(13.0/30) {
		t.Errorf("the value is %+v, %v", value, err)
	}
}

func TestAMixtureMayDominateAnOption(t *testing.T) {
	for _, c := range []struct {
		third     []float64
		dominated bool
	}{
		{[]float64{0.4, 0.4, 0.5}, true},
		{[]float64{0.5, 0.5, 0.4}, true}, // it ties in two columns
		{[]float64{0.5, 0.5, 0.5}, false},
		{[]float64{0.7, 0.4, 0.1}, false},
	} {
		var table [][]Estimate
		for _, means := range [][]float64{{1, 0, 0.5}, {0, 1, 0.5}, c.third} {
			table = append(table, []Estimate{exactEstimate(means[0]), exactEstimate(means[1]), exactEstimate(means[2])})
		}
		picks := []Pick{{Option: "a", Share: exactEstimate(0.5)}, {Option: "b", Share: exactEstimate(0.5)}, {Option: "c"}}
		mixture := dominatingMixtures(t.Context(), picks, table)["c"]
		if (mixture != nil) != c.dominated || c.dominated && (mixture["a"] < c.third[0] || mixture["b"] < c.third[1]) {
			t.Errorf("%v gives the mixture %v", c.third, mixture)
		}
	}
}
