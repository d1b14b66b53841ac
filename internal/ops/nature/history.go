package nature

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

func historyCSV(world *nature.World) []byte {
	rows := [][]any{{"tick", "map", "trees", "bugs", "lineages", "acts", "meals", "births", "extinctions"}}
	for _, m := range world.Maps() {
		for _, c := range m.History() {
			rows = append(rows, []any{
				c.Tick, m.Plan().Name, c.Trees, c.Bugs, c.Lineages,
				c.Acts, c.Meals, c.Births, c.Extinctions,
			})
		}
	}
	return sheet.CSVFile(rows)
}

func historyChart(world *nature.World) render.Chart {
	chart := render.Chart{
		Title: fmt.Sprint("Trees and bugs in the world of seed ", world.Plan().Seed),
		X:     render.Axis{Label: "Tick", Whole: true},
		Y:     render.Axis{Label: "Count", Whole: true, FromZero: true},
	}
	for _, m := range world.Maps() {
		trees := render.Line{Name: m.Plan().Name + " trees"}
		bugs := render.Line{Name: m.Plan().Name + " bugs"}
		history := m.History()
		// Skip the first 2%: the initial tree count is so high that it would flatten the rest of the chart.
		for _, c := range history[len(history)/50:] {
			trees.X = append(trees.X, float64(c.Tick))
			trees.Y = append(trees.Y, float64(c.Trees))
			bugs.Y = append(bugs.Y, float64(c.Bugs))
		}
		bugs.X = trees.X
		chart.Lines = append(chart.Lines, bugs, trees)
	}
	return chart
}
