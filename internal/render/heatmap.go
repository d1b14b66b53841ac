package render

import (
	"image/color"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A HeatMap shades a grid of values. Each axis has a name for each of its columns or rows.
type HeatMap struct {
	Title  string
	X, Y   Axis
	Values [][]float64 // by row from the bottom, then by column
}

// heat runs from pale to dark, so that it reads in grey too.
var heat = [...]uint32{0xfdf3cf, 0xb9dfa8, 0x55b3b0, 0x2a6fae, 0x1c2a66}

func heatAt(share float64) color.RGBA {
	percent := int(share * 100 * float64(len(heat)-1))
	stop := min(percent/100, len(heat)-2)
	return Blend(RGB(heat[stop]), RGB(heat[stop+1]), percent-100*stop)
}

// Save writes the map in one of DrawingFormats.
func (h HeatMap) Save(w io.Writer, format string) error {
	const scaleWidth, height = 80, 480
	all := slices.Concat(h.Values...)
	cells := heatCells{HeatMap: h, low: slices.Min(all), high: slices.Max(all)}
	if cells.high-cells.low <= 1e-9*math.Abs(cells.low) {
		cells.high = cells.low + max(1, math.Abs(cells.low))
	}
	p := newPlot(fault.Shorten(h.Title, longestTitle), thinned(h.X), thinned(h.Y))
	p.Add(cells)
	return Drawing(w, format, chartWidth, height, func(canvas draw.Canvas) {
		canvas = draw.Crop(canvas, chartMargin, -chartMargin-scaleWidth, chartMargin, -chartMargin)
		p.Draw(canvas)
		cells.drawScale(canvas, p.DataCanvas(canvas).Rectangle)
	})
}

// thinned blanks out names until the rest have room.
func thinned(a Axis) Axis {
	const mostNames = 25
	every := (len(a.Names) + mostNames - 1) / mostNames
	a.Names = slices.Clone(a.Names)
	for i := range a.Names {
		if i%every != 0 {
			a.Names[i] = ""
		}
	}
	return a
}

type heatCells struct {
	HeatMap
	low, high float64
}

func (h heatCells) DataRange() (xMin, xMax, yMin, yMax float64) {
	return -0.5, float64(len(h.X.Names)) - 0.5, -0.5, float64(len(h.Y.Names)) - 0.5
}

func (h heatCells) Plot(c draw.Canvas, p *plot.Plot) {
	const overlap = 0.3 // hides the seams between cells
	x, y := p.Transforms(&c)
	style, cell := Lettering(9.5, false), vg.Point{X: x(1) - x(0), Y: y(1) - y(0)}
	fits := cell.Y > 11 && cell.X > 2+max(style.Width(h.figure(h.high)), style.Width(h.figure(h.low)))
	for row, values := range h.Values {
		for column, value := range values {
			centre, shade := vg.Point{X: x(float64(column)), Y: y(float64(row))}, heatAt((value-h.low)/(h.high-h.low))
			c.SetColor(shade)
			c.Fill(vg.Rectangle{Min: centre.Sub(cell.Scale(0.5)), Max: centre.Add(cell.Scale(0.5)).Add(vg.Point{X: overlap, Y: overlap})}.Path())
			style.Color = InkOn(shade)
			if fits {
				c.FillText(style, centre, h.figure(value))
			}
		}
	}
}

// figure writes a value to a twentieth of the range, or finer.
func (h heatCells) figure(value float64) string {
	return Number(value, max(0, int(math.Ceil(-math.Log10((h.high-h.low)/20)))))
}

func (h heatCells) drawScale(c draw.Canvas, beside vg.Rectangle) {
	const bands, gap, width = 64, 16, 14
	left, height := c.Max.X+gap, beside.Size().Y
	for band := range bands {
		bottom := beside.Min.Y + height*vg.Length(band)/bands
		c.SetColor(heatAt(float64(band) / (bands - 1)))
		c.Fill(vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: left + width, Y: min(bottom+2*height/bands, beside.Max.Y)}}.Path())
	}
	style := Lettering(11, false)
	style.XAlign = text.XLeft
	for _, tick := range (Axis{}).Ticks(h.low, h.high) {
		c.FillText(style, vg.Point{X: left + width + 5, Y: beside.Min.Y + height*vg.Length((tick.Value-h.low)/(h.high-h.low))}, tick.Label)
	}
}
