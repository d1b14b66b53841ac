package distribution

import (
	"math"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/render"
)

// mostBars is how many bars can stand side by side and still be told apart.
const mostBars = 60

// Chart draws the chances. Where values are many, it leaves the unlikely tails out.
func (v View) Chart() render.Chart {
	values := v.values()
	low, high := math.Inf(-1), math.Inf(1)
	if len(values) > mostBars/2 {
		low, high = v.likely()
	}
	chart := render.Chart{
		Title: strings.Join(v.Names, " against "),
		X:     render.Axis{Label: v.Label, Whole: !slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) })},
		Y:     render.Axis{Label: "Chance", Percent: true},
	}
	points := 0
	for n, s := range v.Summaries {
		line := render.Line{Name: v.Names[n]}
		for _, o := range s.Outcomes {
			if low <= o.Value && o.Value <= high {
				line.X, line.Y = append(line.X, o.Value), append(line.Y, o.Chance)
			}
		}
		chart.Lines, points = append(chart.Lines, line), points+len(line.X)
	}
	chart.Bars = len(v.Summaries) == 1 || len(v.Summaries) <= 3 && points <= mostBars
	if len(v.Summaries) == 1 {
		chart.Marks = []render.Mark{{X: v.Summaries[0].Mean, Label: "mean " + rounded(v.Summaries[0].Mean)}}
	}
	return chart
}
