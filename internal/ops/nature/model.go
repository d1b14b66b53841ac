package nature

import (
	"context"
	"fmt"
	"math"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A boundedModel is the nature model, with no more trials running at once than fit in memory.
type boundedModel struct{ lab.Model }

// Bind refuses a trial that does not fit even alone. Bugs may go on multiplying, so a trial reserves for a full map.
func (m boundedModel) Bind(values lab.Values) (lab.Trial, error) {
	trial, err := m.Model.Bind(values)
	if err != nil {
		return nil, err
	}
	plan := nature.NewPlan(1, "meadow")
	plan.Maps[0].Width, plan.Maps[0].Height = values.Int("size"), values.Int("size")
	for _, param := range nature.Params() {
		if err := plan.Set(fmt.Sprint(param.Name, "=", values[param.Name])); err != nil {
			return nil, err
		}
	}
	// The copy in which appetites are measured plays on, so even a short trial lasts for hundreds of ticks.
	forecast := runner.Options{WillCopy: true, PlannedTicks: math.MaxInt}.Forecast(plan)
	full := forecast
	full.Bugs = full.Cells
	return func(ctx context.Context, seed lab.Seed, metrics []float64) error {
		release, err := memory.Reserve(ctx, full.Bytes())
		if err != nil {
			return err
		}
		defer release()
		return trial(ctx, seed, metrics)
	}, forecast.Require()
}
