package render

import (
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
)

// An Axis describes one axis of a chart.
type Axis struct {
	Label    string
	Percent  bool     // the values are from 0 to 1, and are shown as percentages
	Whole    bool     // the values are integers, so there are no ticks between them
	FromZero bool     // the axis includes 0, however far the values are from it
	Names    []string // labels for the values 0, 1, 2…, if the axis shows categories
}

// Ticks implements plot.Ticker. It puts ticks at round numbers.
func (a Axis) Ticks(low, high float64) (ticks []plot.Tick) {
	for i, name := range a.Names {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
	}
	if a.Names != nil {
		return ticks
	}

	scale, unit := 1.0, ""
	if a.Percent {
		scale, unit = 100, "%"
	}
	step := RoundStep((high-low)*scale, 8)
	if a.Whole {
		step = max(step, 1)
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	first := math.Ceil(low*scale/step - 1e-9)
	// The loop has a fixed count because, far from 0, adding a step may not change a float64.
	for i := range 10 {
		value := (first + float64(i)) * step
		if value <= high*scale+step*1e-9 {
			ticks = append(ticks, plot.Tick{Value: value / scale, Label: Number(value, decimals) + unit})
		}
	}
	return ticks
}

// RoundStep returns the smallest step size that covers a span in the given number of steps,
// and is 1, 2 or 5 times a power of ten.
func RoundStep(span float64, steps int) float64 {
	minStep := span / float64(steps)
	power := math.Pow10(int(math.Floor(math.Log10(minStep))))
	for _, step := range []float64{power, 2 * power, 5 * power} {
		if step >= minStep {
			return step
		}
	}
	return 10 * power
}

func newPlot(title string, x, y Axis) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = Paper
	p.Title.Text = title
	p.Title.Padding = 10
	p.Title.TextStyle.Font = Lettering(15, true).Font
	p.Title.TextStyle.Color = Ink
	x.applyTo(&p.X)
	y.applyTo(&p.Y)
	const maxHorizontalText = 80 // longer labels are slanted, so that they do not overlap
	if len(strings.Join(x.Names, "  ")) > maxHorizontalText {
		p.X.Tick.Label.Rotation = math.Pi / 4
		p.X.Tick.Label.XAlign = text.XRight
		p.X.Tick.Label.YAlign = text.YCenter
	}
	return p
}

func (a Axis) applyTo(axis *plot.Axis) {
	axis.Color = Faint
	axis.Padding = 0
	axis.Label.Text = a.Label
	axis.Label.Padding = 6
	axis.Label.TextStyle.Font = Lettering(12, false).Font
	axis.Label.TextStyle.Color = Ink
	axis.Tick.Marker = a
	axis.Tick.Color = Faint
	axis.Tick.Length = 4
	axis.Tick.Label.Font = Lettering(11, false).Font
	axis.Tick.Label.Color = Ink
}
