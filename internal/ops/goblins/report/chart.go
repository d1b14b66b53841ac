package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// The plot's size in the template's SVG, and how much of a crowded field it shows.
const (
	plotWidth, plotHeight      = 400, 240
	mostCurves, labelledCurves = 40, 5
	labelSpacing               = 15
)

// A chart is one figure of each tribe, week by week. It is inline SVG, so that it follows the page's colours.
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

// newChart plots a figure from a history, which has the tribes' results for each of the weeks.
func newChart(title string, weeks []int, history [][]goblins.Result, figure func(goblins.Result) float64) chart {
	final := history[len(history)-1]
	var curves []curve
	for place, result := range final {
		curves = append(curves, curve{Place: place, Name: result.Name})
	}
	slices.SortStableFunc(curves, func(a, b curve) int { return cmp.Compare(figure(final[b.Place]), figure(final[a.Place])) })
	curves = curves[:min(len(curves), mostCurves)]

	highest := 1.0
	for _, results := range history {
		for _, c := range curves {
			highest = max(highest, figure(results[c.Place]))
		}
	}
	last := float64(weeks[len(weeks)-1])
	x := func(week float64) float64 { return plotWidth * week / last }
	y := func(value float64) float64 { return plotHeight * (1 - value/highest) }

	for i := range curves {
		c := &curves[i]
		var points strings.Builder
		for at, week := range weeks {
			fmt.Fprintf(&points, "%.1f,%.1f ", x(float64(week)), y(figure(history[at][c.Place])))
		}
		c.Points, c.Labelled, c.LabelY = points.String(), i < labelledCurves, y(figure(final[c.Place]))
		if i > 0 {
			c.LabelY = max(c.LabelY, curves[i-1].LabelY+labelSpacing)
		}
	}
	// Labels that were pushed down past the axis move back up.
	for i, floor := min(len(curves), labelledCurves)-1, float64(plotHeight); i >= 0; i, floor = i-1, floor-labelSpacing {
		curves[i].LabelY = min(curves[i].LabelY, floor)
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
