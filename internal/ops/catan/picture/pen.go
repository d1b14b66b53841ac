package picture

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/ludoprobe/ludoprobe/internal/render"
)

// A pen draws about an origin, in units of its own, with y upwards.
type pen struct {
	canvas draw.Canvas
	origin vg.Point
	unit   vg.Length
}

func (p pen) at(x, y float64) vg.Point {
	return p.origin.Add(vg.Point{X: vg.Length(x), Y: vg.Length(y)}.Scale(p.unit))
}

// moved returns a pen with another origin, whose unit is so many of this one's.
func (p pen) moved(x, y, scale float64) pen {
	return pen{p.canvas, p.at(x, y), p.unit * vg.Length(scale)}
}

// path joins points that are given as x, y, x, y…
func (p pen) path(xys ...float64) (path vg.Path) {
	path.Move(p.at(xys[0], xys[1]))
	for i := 2; i < len(xys); i += 2 {
		path.Line(p.at(xys[i], xys[i+1]))
	}
	return path
}

func (p pen) polygon(xys ...float64) vg.Path {
	path := p.path(xys...)
	path.Close()
	return path
}

// star is a polygon with a point at the top. Its corners take their distances from the radii in turn.
func (p pen) star(corners int, radii ...float64) vg.Path {
	var xys []float64
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		xys = append(xys, sin*radii[i%len(radii)], cos*radii[i%len(radii)])
	}
	return p.polygon(xys...)
}

func (p pen) circle(x, y, radius float64) (path vg.Path) {
	path.Move(p.at(x+radius, y))
	path.Arc(p.at(x, y), p.unit*vg.Length(radius), 0, 2*math.Pi)
	path.Close()
	return path
}

func (p pen) fill(colour color.Color, paths ...vg.Path) {
	p.canvas.SetColor(colour)
	for _, path := range paths {
		p.canvas.Fill(path)
	}
}

func (p pen) stroke(colour color.Color, width float64, paths ...vg.Path) {
	p.canvas.SetLineStyle(draw.LineStyle{Color: colour, Width: p.unit * vg.Length(width)})
	for _, path := range paths {
		p.canvas.Stroke(path)
	}
}

// shape is filled, and outlined in ink. Shapes that overlap share one outline.
func (p pen) shape(colour color.Color, width float64, paths ...vg.Path) {
	p.stroke(render.Ink, 2*width, paths...)
	p.fill(colour, paths...)
}

// lettering is a size in a pen's units, a weight and a colour.
type lettering struct {
	size   float64
	bold   bool
	colour color.Color
	widest float64 // the text shrinks to this width; 0 for any
}

// write centres the capitals of a text on a place.
func (p pen) write(x, y float64, l lettering, text string) {
	style := render.Lettering(p.unit*vg.Length(l.size), l.bold)
	if room := p.unit * vg.Length(l.widest); room > 0 && style.Width(text) > room {
		style.Font.Size *= room / style.Width(text)
	}
	const halfCapital = 0.35
	face := style.Handler.Cache().Lookup(style.Font, style.Font.Size)
	p.canvas.SetColor(l.colour)
	p.canvas.FillString(face, p.at(x, y).Sub(vg.Point{X: face.Width(text) / 2, Y: halfCapital * style.Font.Size}), text)
}
