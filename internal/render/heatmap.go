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

// A HeatMap shows a grid of values as colours. X.Names must have a name for each column, and Y.Names for each row.
type HeatMap struct {
	Title  string
	X, Y   Axis
	Values [][]float64 // by row from the bottom, then by column; NaN leaves a cell blank
}

// heatPalette runs from pale to dark, so that it can also be read in greyscale.
var heatPalette = [...]uint32{0xfdf3cf, 0xb9dfa8, 0x55b3b0, 0x2a6fae, 0x1c2a66}

func heatColour(share float64) color.RGBA {
	percent := int(share * 100 * float64(len(heatPalette)-1))
	stop := min(percent/100, len(heatPalette)-2)
	return Blend(RGB(heatPalette[stop]), RGB(heatPalette[stop+1]), percent-100*stop)
}

// Save writes the map in one of the [DrawingFormats].
func (h HeatMap) Save(w io.Writer, format string) error {
	const scaleWidth, height = 80, 480
	all := slices.DeleteFunc(slices.Concat(h.Values...), math.IsNaN)
	if len(all) == 0 {
		all = []float64{0}
	}
	cells := heatCells{HeatMap: h, low: slices.Min(all), high: slices.Max(all)}
	if cells.high-cells.low <= 1e-9*math.Abs(cells.low) { // all values are equal, so the scale needs some width
		cells.high = cells.low + max(1, math.Abs(cells.low))
	}
	p := newPlot(fault.Truncate(h.Title, maxTitleLength), thinLabels(h.X), thinLabels(h.Y))
	p.Add(cells)
	return Drawing(w, format, chartWidth, height, func(canvas draw.Canvas) {
		canvas = draw.Crop(canvas, chartMargin, -chartMargin-scaleWidth, chartMargin, -chartMargin)
		p.Draw(canvas)
		cells.drawColourBar(canvas, p.DataCanvas(canvas).Rectangle)
	})
}

// thinLabels keeps only every n-th name, so that the labels do not overlap.
func thinLabels(a Axis) Axis {
	const maxNames = 25
	every := (len(a.Names) + maxNames - 1) / maxNames
	a.Names = slices.Clone(a.Names)
	for i := range a.Names {
		if i%every != 0 {
			a.Names[i] = ""
		}
	}
	return a
}

// heatCells is the plot.Plotter of a HeatMap.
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
	style := Lettering(9.5, false)
	cell := vg.Point{X: x(1) - x(0), Y: y(1) - y(0)}
	labelsFit := cell.Y > 11 && cell.X > 2+max(style.Width(h.label(h.high)), style.Width(h.label(h.low)))
	for row, values := range h.Values {
		for column, value := range values {
			if math.IsNaN(value) {
				continue
			}
			centre := vg.Point{X: x(float64(column)), Y: y(float64(row))}
			area := vg.Rectangle{
				Min: centre.Sub(cell.Scale(0.5)),
				Max: centre.Add(cell.Scale(0.5)).Add(vg.Point{X: overlap, Y: overlap}),
			}
			shade := heatColour((value - h.low) / (h.high - h.low))
			c.SetColor(shade)
			c.Fill(area.Path())
			style.Color = InkOn(shade)
			if labelsFit {
				c.FillText(style, centre, h.label(value))
			}
		}
	}
}

// label formats a value with enough decimals to show a twentieth of the range.
func (h heatCells) label(value float64) string {
	return Number(value, max(0, int(math.Ceil(-math.Log10((h.high-h.low)/20)))))
}

func (h heatCells) drawColourBar(c draw.Canvas, beside vg.Rectangle) {
	const bands, gap, width = 64, 16, 14
	left := c.Max.X + gap
	height := beside.Size().Y
	for band := range bands {
		bottom := beside.Min.Y + height*vg.Length(band)/bands
		c.SetColor(heatColour(float64(band) / (bands - 1)))
		top := min(bottom+2*height/bands, beside.Max.Y) // bands overlap, to hide their seams
		c.Fill(vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: left + width, Y: top}}.Path())
	}
	style := Lettering(11, false)
	style.XAlign = text.XLeft
	for _, tick := range (Axis{}).Ticks(h.low, h.high) {
		y := beside.Min.Y + height*vg.Length((tick.Value-h.low)/(h.high-h.low))
		c.FillText(style, vg.Point{X: left + width + 5, Y: y}, tick.Label)
	}
}
