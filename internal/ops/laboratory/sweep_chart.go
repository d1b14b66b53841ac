package laboratory

import (
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/render"
)

func (r *swept) chartTitle() string {
	return fmt.Sprintf("%s: mean %s by %s", r.Model, r.shown[0], render.List(r.Varied))
}

// lineChart draws a sweep of one parameter; as bars, if that is a choice.
func (r *swept) lineChart() render.Chart {
	param, metric := r.Varied[0], r.shown[0]
	_, whole := r.Rows[0].Params[param].(int)
	chart := render.Chart{Title: r.chartTitle(), X: render.Axis{Label: param, Whole: whole}, Y: render.Axis{Label: metric}}
	var line render.Line
	for i, row := range r.Rows {
		x, f := row.Params.Float(param), row.Metrics[metric]
		if option, isChoice := row.Params[param].(string); isChoice {
			x, chart.Bars, chart.X.Names = float64(i), true, append(chart.X.Names, option)
		}
		line.X, line.Y = append(line.X, x), append(line.Y, f.Mean)
		if r.Method != methodKey(0) {
			line.Low, line.High = append(line.Low, f.Interval[0]), append(line.High, f.Interval[1])
			chart.Y.Label = metric + ", with its 95% interval"
		}
	}
	chart.Lines = []render.Line{line}
	return chart
}

// heatMap draws a grid of two parameters, the first of them across.
func (r *swept) heatMap() render.HeatMap {
	across, up := r.Varied[0], r.Varied[1]
	height := slices.IndexFunc(r.Rows, func(row row) bool { return row.Params[across] != r.Rows[0].Params[across] })
	if height < 0 {
		height = len(r.Rows)
	}
	h := render.HeatMap{Title: r.chartTitle(), X: render.Axis{Label: across}, Y: render.Axis{Label: up}, Values: make([][]float64, height)}
	for i, row := range r.Rows {
		h.Values[i%height] = append(h.Values[i%height], row.Metrics[r.shown[0]].Mean)
		if i%height == 0 {
			h.X.Names = append(h.X.Names, fmt.Sprint(row.Params[across]))
		}
		if i < height {
			h.Y.Names = append(h.Y.Names, fmt.Sprint(row.Params[up]))
		}
	}
	return h
}
