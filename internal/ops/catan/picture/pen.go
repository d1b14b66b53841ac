package picture

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/ludoprobe/ludoprobe/internal/render"
)

// A pen draws on a canvas in a local coordinate system, which has its own origin and unit. Y points up.
type pen struct {
	canvas draw.Canvas
	origin vg.Point
	unit   vg.Length
}

// at converts local coordinates to those of the canvas.
func (p pen) at(x, y float64) vg.Point {
	return p.origin.Add(vg.Point{X: vg.Length(x), Y: vg.Length(y)}.Scale(p.unit))
}

// transform returns a pen with its origin at (x, y) and its unit multiplied by scale.
func (p pen) transform(x, y, scale float64) pen {
	return pen{canvas: p.canvas, origin: p.at(x, y), unit: p.unit * vg.Length(scale)}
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

// radialPolygon spaces its vertices evenly around the origin, starting at the top, and cycles through
// the radii. One radius gives a regular polygon, and two give a star.
func (p pen) radialPolygon(vertices int, radii ...float64) vg.Path {
	var xys []float64
	for i := range vertices {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(vertices))
		radius := radii[i%len(radii)]
		xys = append(xys, sin*radius, cos*radius)
	}
	return p.polygon(xys...)
}

func (p pen) hexagon(radius float64) vg.Path { return p.radialPolygon(6, radius) }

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

// fillOutlined fills paths and gives them a dark outline.
// It strokes before it fills, so paths that overlap share one outline.
func (p pen) fillOutlined(colour color.Color, outlineWidth float64, paths ...vg.Path) {
	p.stroke(render.Ink, 2*outlineWidth, paths...)
	p.fill(colour, paths...)
}

// A textStyle has its sizes in the pen's units.
type textStyle struct {
	size     float64
	bold     bool
	colour   color.Color
	maxWidth float64 // wider text is shrunk to fit; 0 for no limit
}

// text draws text centred on (x, y). Vertically, it centres the capital letters.
func (p pen) text(x, y float64, s textStyle, text string) {
	style := render.Lettering(p.unit*vg.Length(s.size), s.bold)
	if maxWidth := p.unit * vg.Length(s.maxWidth); maxWidth > 0 && style.Width(text) > maxWidth {
		style.Font.Size *= maxWidth / style.Width(text)
	}
	const halfCapHeight = 0.35 // as a fraction of the font size
	face := style.Handler.Cache().Lookup(style.Font, style.Font.Size)
	start := p.at(x, y).Sub(vg.Point{X: face.Width(text) / 2, Y: halfCapHeight * style.Font.Size})
	p.canvas.SetColor(s.colour)
	p.canvas.FillString(face, start, text)
}
