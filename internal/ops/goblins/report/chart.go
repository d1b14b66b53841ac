package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

const (
	plotWidth, plotHeight = 400, 240 // must match the SVG in page.html
	maxCurves             = 40
	labelledCurves        = 5
	labelSpacing          = 15
)

// A chart plots one metric of each tribe, week by week. It is inline SVG, so that it uses the page's colours.
type chart struct {
	Title         string
	Curves        []curve // the leaders last, so that they are drawn on top
	Weeks, Values []tick
}

type curve struct {
	Place    int
	Name     string
	Points   string
	Labelled bool
	LabelY   float64
}

type tick struct {
	At    float64
	Label string
}

// newChart plots a metric. history[i] holds the tribes' results after weeks[i].
func newChart(title string, weeks []int, history [][]goblins.Result, metric func(goblins.Result) float64) chart {
	final := history[len(history)-1]
	var curves []curve
	for place, result := range final {
		curves = append(curves, curve{Place: place, Name: result.Name})
	}
	slices.SortStableFunc(curves, func(a, b curve) int {
		return cmp.Compare(metric(final[b.Place]), metric(final[a.Place]))
	})
	curves = curves[:min(len(curves), maxCurves)]

	highest := 1.0
	for _, results := range history {
		for _, c := range curves {
			highest = max(highest, metric(results[c.Place]))
		}
	}
	last := float64(weeks[len(weeks)-1])
	x := func(week float64) float64 { return plotWidth * week / last }
	y := func(value float64) float64 { return plotHeight * (1 - value/highest) }

	for i := range curves {
		c := &curves[i]
		var points strings.Builder
		for at, week := range weeks {
			fmt.Fprintf(&points, "%.1f,%.1f ", x(float64(week)), y(metric(history[at][c.Place])))
		}
		c.Points = points.String()
		c.Labelled = i < labelledCurves
		c.LabelY = y(metric(final[c.Place]))
		if i > 0 {
			c.LabelY = max(c.LabelY, curves[i-1].LabelY+labelSpacing)
		}
	}
	// Labels that were pushed down past the axis move back up.
	maxY := float64(plotHeight)
	for i := min(len(curves), labelledCurves) - 1; i >= 0; i-- {
		curves[i].LabelY = min(curves[i].LabelY, maxY)
		maxY -= labelSpacing
	}
	slices.Reverse(curves)
	return chart{Title: title, Curves: curves, Weeks: ticks(last, x), Values: ticks(highest, y)}
}

// ticks marks an axis from 0 at round whole numbers.
func ticks(highest float64, place func(float64) float64) (marks []tick) {
	step := max(render.RoundStep(highest, 6), 1)
	for value := 0.0; value <= highest; value += step {
		marks = append(marks, tick{place(value), render.Number(value, 0)})
	}
	return marks
}
