package render

import (
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
)

// An Axis says what a chart's numbers are.
type Axis struct {
	Label    string
	Percent  bool     // they are chances
	Whole    bool     // they are whole numbers
	FromZero bool     // the axis shows 0, however far the numbers are from it
	Names    []string // they are 0, 1, 2… and stand for these
}

// Ticks marks the axis at round numbers, as a plot.Ticker.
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
	// Counted, since far from 0 adding a step may change nothing.
	for i := range 10 {
		if value := (math.Ceil(low*scale/step-1e-9) + float64(i)) * step; value <= high*scale+step*1e-9 {
			ticks = append(ticks, plot.Tick{Value: value / scale, Label: Number(value, decimals) + unit})
		}
	}
	return ticks
}

// RoundStep returns the least of 1, 2 or 5 times a power of ten that covers a span in so many steps.
func RoundStep(span float64, steps int) float64 {
	least := span / float64(steps)
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, step := range []float64{power, 2 * power, 5 * power} {
		if step >= least {
			return step
		}
	}
	return 10 * power
}

func newPlot(title string, x, y Axis) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = Paper
	p.Title.Text, p.Title.TextStyle.Font, p.Title.Padding = title, Lettering(15, true).Font, 10
	p.Title.TextStyle.Color = Ink
	for axis, meaning := range map[*plot.Axis]Axis{&p.X: x, &p.Y: y} {
		axis.Label.Text, axis.Label.Padding, axis.Tick.Marker, axis.Padding = meaning.Label, 6, meaning, 0
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = Lettering(12, false).Font, Lettering(11, false).Font
		axis.Label.TextStyle.Color, axis.Tick.Label.Color = Ink, Ink
		axis.Color, axis.Tick.Color, axis.Tick.Length = Faint, Faint, 4
	}
	if letters := len(strings.Join(x.Names, "  ")); letters > 80 {
		p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/4, text.XRight, text.YCenter
	}
	return p
}
