package distribution

import (
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/render"
)

// How many bars can be told apart: for one distribution, and for several side by side.
const mostBars, mostMixedBars = 400, 60

// Chart draws the chances. Where values are many, it leaves the unlikely tails out.
func (v View) Chart() render.Chart {
	values := v.values()
	if low, high := v.likely(); len(values) > mostMixedBars/2 {
		values = slices.DeleteFunc(values, func(x float64) bool { return x < low || x > high })
	}
	chart := render.Chart{
		Title: render.List(v.Names),
		X:     render.Axis{Label: v.Label, Whole: !slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) })},
		Y:     render.Axis{Label: "Chance", Percent: true, FromZero: true},
		Bars:  len(v.Summaries) <= 3 && len(v.Summaries)*len(values) <= mostMixedBars,
	}
	if len(v.Summaries) == 1 {
		chart.Bars = len(values) <= mostBars
		chart.Marks = []render.Mark{{X: v.Summaries[0].Mean, Label: "mean " + rounded(v.Summaries[0].Mean)}}
	}
	for n, s := range v.Summaries {
		line, last := render.Line{Name: v.Names[n]}, 0
		for _, o := range s.Outcomes {
			at, shown := slices.BinarySearch(values, o.Value)
			if !shown {
				continue
			}
			// A line must not pass over a value that cannot come up.
			for last++; !chart.Bars && line.X != nil && last < at; last++ {
				line.X, line.Y = append(line.X, values[last]), append(line.Y, 0)
			}
			line.X, line.Y, last = append(line.X, o.Value), append(line.Y, o.Chance), at
		}
		chart.Lines = append(chart.Lines, line)
	}
	return chart
}
