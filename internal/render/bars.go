package render

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// bars gives the i-th line its share of the narrowest gap between any two places.
func (c Chart) bars(i int) *plotter.Histogram {
	var places []float64
	for _, line := range c.Lines {
		places = append(places, line.X...)
	}
	slices.Sort(places)
	places = slices.Compact(places)
	gap := 1.0
	for at := 1; at < len(places); at++ {
		if step := places[at] - places[at-1]; at == 1 || step < gap {
			gap = step
		}
	}

	width, bars := gap*0.86/float64(len(c.Lines)), &plotter.Histogram{FillColor: Series(i)}
	// A hairline keeps a bar in sight however narrow it is.
	bars.LineStyle = draw.LineStyle{Color: Series(i), Width: 0.4}
	for at, x := range c.Lines[i].X {
		left := x - gap*0.43 + width*float64(i)
		bars.Bins = append(bars.Bins, plotter.HistogramBin{Min: left, Max: left + width, Weight: c.Lines[i].Y[at]})
	}
	return bars
}

// spaceBars keeps the outer bars off the frame, and numbers every bar if there is room.
func (c Chart) spaceBars(p *plot.Plot) {
	const mostNumbered, widestNumber = 26, 1000
	span := p.X.Max - p.X.Min
	if c.X.Whole && c.X.Names == nil && span <= mostNumbered && max(-p.X.Min, p.X.Max) < widestNumber {
		var ticks plot.ConstantTicks
		for x := int(math.Ceil(p.X.Min)); float64(x) <= p.X.Max; x++ {
			ticks = append(ticks, plot.Tick{Value: float64(x), Label: Number(x, 0)})
		}
		p.X.Tick.Marker = ticks
	}
	p.X.Min, p.X.Max = p.X.Min-span/80, p.X.Max+span/80
}

// whiskers are the intervals of a line that is drawn as bars.
type whiskers struct {
	Line
	bars []plotter.HistogramBin
}

func (w whiskers) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for i := range w.Low {
		middle := x((w.bars[i].Min + w.bars[i].Max) / 2)
		c.StrokeLine2(draw.LineStyle{Color: Ink, Width: 1.25}, middle, y(w.Low[i]), middle, y(w.High[i]))
	}
}

func (w whiskers) DataRange() (xMin, xMax, yMin, yMax float64) {
	ends := slices.Concat(w.Low, w.High, []float64{0})
	return math.Inf(1), math.Inf(-1), slices.Min(ends), slices.Max(ends)
}
