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
			rows = append(rows, []any{c.Tick, m.Plan().Name, c.Trees, c.Bugs, c.Lineages, c.Acts, c.Meals, c.Births, c.Extinctions})
		}
	}
	return sheet.CSV(rows)
}

func historyChart(world *nature.World) render.Chart {
	chart := render.Chart{
		Title: fmt.Sprint("Trees and bugs in the world of seed ", world.Plan().Seed),
		X:     render.Axis{Label: "Tick", Whole: true},
		Y:     render.Axis{Label: "Count", Whole: true, FromZero: true},
	}
	for _, m := range world.Maps() {
		trees, bugs := render.Line{Name: m.Plan().Name + " trees"}, render.Line{Name: m.Plan().Name + " bugs"}
		history := m.History()
		// The first trees are so many that they would flatten the rest of a long run.
		for _, c := range history[len(history)/50:] {
			trees.X, trees.Y = append(trees.X, float64(c.Tick)), append(trees.Y, float64(c.Trees))
			bugs.X, bugs.Y = trees.X, append(bugs.Y, float64(c.Bugs))
		}
		chart.Lines = append(chart.Lines, bugs, trees)
	}
	return chart
}
