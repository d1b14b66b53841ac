package nature

import (
	"context"

	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A boundedModel is the nature model, with no more trials running at once than fit in memory.
type boundedModel struct{ lab.Model }

// Bind refuses a trial whose founders alone do not fit. Bugs may multiply, so a trial reserves enough for a full map.
func (m boundedModel) Bind(values lab.Values) (lab.Trial, error) {
	trial, err := m.Model.Bind(values)
	if err != nil {
		return nil, err
	}
	cells := int64(values.Int("size") * values.Int("size"))
	start := runner.Footprint{Cells: cells, Bugs: int64(float64(cells) * values.Float("founders")), Copied: true}
	full := runner.Footprint{Cells: cells, Bugs: cells, Copied: true}
	return func(ctx context.Context, seed lab.Seed, metrics []float64) error {
		release, err := memory.Reserve(ctx, full.Bytes())
		if err != nil {
			return err
		}
		defer release()
		return trial(ctx, seed, metrics)
	}, start.Require()
}
