package nature

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

func TestLateGrowthComparesEqualThirds(t *testing.T) {
	schema := Model().Schema()
	metric := slices.IndexFunc(schema.Metrics, func(m lab.Metric) bool { return m.Name == "late_growth" })
	// The thirds are ticks 6 to 8 and 9 to 11, and every founder starves at once.
	for energy, want := range map[string]float64{"99": 1, "10": 1.0 / 3, "2": 0} {
		values, err := schema.Values("size=30", "ticks=11", "trees=0", "sprouts=0", "refound=no", "founder_energy="+energy)
		must(t, err)
		trial, err := Model().Bind(values)
		must(t, err)
		metrics := make([]float64, len(schema.Metrics))
		must(t, trial(t.Context(), 1, metrics))
		if metrics[metric] != want {
			t.Errorf("with energy %s, the late growth is %v; want %v", energy, metrics[metric], want)
		}
	}
}

func TestACancelledWorldIsNotMade(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewContext(ctx, NewPlan(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
