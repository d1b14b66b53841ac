package render

import (
	"image/color"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const (
	chartWidth, chartHeight = 640, 400
	chartMargin             = 14
	longestTitle            = 76
	mostDots                = 40
)

// A Chart is lines or bars over one pair of axes.
type Chart struct {
	Title string
	X, Y  Axis
	Bars  bool // in place of lines; they stand on 0, side by side
	Lines []Line
	Marks []Mark
}

// A Line is one named series of points, by rising X.
type Line struct {
	Name      string
	X, Y      []float64
	Low, High []float64 // an interval for each point, or nil
}

// A Mark points out one place along the X axis.
type Mark struct {
	X     float64
	Label string
}

// Save writes the chart in one of DrawingFormats.
func (c Chart) Save(w io.Writer, format string) error {
	p := newPlot(fault.Shorten(c.Title, longestTitle), c.X, c.Y)
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, Blend(Paper, Ink, 12)
	p.Add(grid)

	var key []keyEntry
	for i, line := range c.Lines {
		if c.Bars {
			bars := c.bars(i)
			p.Add(bars, whiskers{line, bars.Bins})
		} else if err := addLine(p, line, Series(i)); err != nil {
			return err
		}
		if len(c.Lines) > 1 {
			key = append(key, keyEntry{line.Name, Series(i)})
		}
	}
	p.Add(marks(c.Marks))
	if c.Bars {
		c.spaceBars(p)
	}
	if c.Y.FromZero {
		p.Y.Min = min(p.Y.Min, 0)
	}
	p.Y.Max += (p.Y.Max - p.Y.Min) * 0.06 * float64(1+len(c.Marks)) // room above the highest point

	return Drawing(w, format, chartWidth, chartHeight, func(canvas draw.Canvas) {
		canvas = draw.Crop(canvas, chartMargin, -chartMargin, chartMargin, -chartMargin)
		p.Draw(drawKey(canvas, key))
	})
}

func addLine(p *plot.Plot, l Line, colour color.RGBA) error {
	points := func(y []float64) plotter.XYs {
		xys := make(plotter.XYs, len(y))
		for i := range y {
			xys[i] = plotter.XY{X: l.X[i], Y: y[i]}
		}
		return xys
	}
	if l.Low != nil {
		back := points(l.Low)
		slices.Reverse(back)
		band, err := plotter.NewPolygon(append(points(l.High), back...))
		if err != nil {
			return err
		}
		band.Color, band.Width = color.NRGBA{R: colour.R, G: colour.G, B: colour.B, A: 60}, 0
		p.Add(band)
	}
	line, dots, err := plotter.NewLinePoints(points(l.Y))
	if err != nil {
		return err
	}
	line.Color, line.Width = colour, 1.75
	p.Add(line)
	if len(l.X) <= mostDots {
		dots.GlyphStyle = draw.GlyphStyle{Color: colour, Radius: 2.5, Shape: draw.CircleGlyph{}}
		p.Add(dots)
	}
	return nil
}

type marks []Mark

func (ms marks) Plot(c draw.Canvas, p *plot.Plot) {
	x, _ := p.Transforms(&c)
	for i, m := range ms {
		top, style, aside := c.Max.Y-vg.Length(16*i), Lettering(11, true), vg.Length(4)
		c.StrokeLine2(draw.LineStyle{Color: Ink, Width: 1.25, Dashes: []vg.Length{4, 2}}, x(m.X), c.Min.Y, x(m.X), top)
		style.XAlign = text.XLeft
		if x(m.X) > c.Center().X {
			style.XAlign, aside = text.XRight, -aside
		}
		c.FillText(style, vg.Point{X: x(m.X) + aside, Y: top - 6}, m.Label)
	}
}

func (ms marks) DataRange() (xMin, xMax, yMin, yMax float64) {
	xMin, xMax, yMin, yMax = math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, m := range ms {
		xMin, xMax = min(xMin, m.X), max(xMax, m.X)
	}
	return xMin, xMax, yMin, yMax
}

type keyEntry struct {
	name   string
	colour color.RGBA
}

// drawKey names the lines down the right-hand side, and returns the rest of the canvas.
func drawKey(c draw.Canvas, key []keyEntry) draw.Canvas {
	const swatch, longestName = 10, 28
	style := Lettering(11, false)
	style.XAlign = text.XLeft
	var width vg.Length
	for i := range key {
		key[i].name = fault.Shorten(key[i].name, longestName)
		width = max(width, 3*swatch+style.Width(key[i].name))
	}
	for i, entry := range key {
		at := vg.Point{X: c.Max.X - width + 1.5*swatch, Y: c.Max.Y - vg.Length(36+16*i)}
		c.SetColor(entry.colour)
		c.Fill(vg.Rectangle{Min: at.Add(vg.Point{Y: -swatch / 2}), Max: at.Add(vg.Point{X: swatch, Y: swatch / 2})}.Path())
		c.FillText(style, at.Add(vg.Point{X: 1.5 * swatch}), entry.name)
	}
	return draw.Crop(c, 0, -width, 0, 0)
}
