package render

import (
	"bytes"
	"io"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// DrawingFormats are those that Drawing, and so every chart, can be saved as.
func DrawingFormats() []string { return []string{"svg", "png"} }

// Drawing writes what paint draws on a sheet of paper, as "svg" or "png". Sizes are in points, and y runs upwards.
func Drawing(w io.Writer, format string, width, height vg.Length, paint func(draw.Canvas)) error {
	sheet := func(c vg.CanvasSizer) {
		canvas := draw.New(c)
		canvas.SetColor(Paper)
		canvas.Fill(canvas.Path())
		paint(canvas)
	}
	if format == "png" {
		const twoPixelsAPoint = 144
		picture := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(twoPixelsAPoint))
		sheet(picture)
		_, err := vgimg.PngCanvas{Canvas: picture}.WriteTo(w)
		return err
	}

	picture := vgsvg.New(width, height)
	sheet(picture)
	var svg bytes.Buffer
	_, _ = picture.WriteTo(&svg) // a buffer takes all
	_, err := forPhones.WriteString(w, svg.String())
	return err
}

// forPhones shrinks an SVG to a narrow screen. Few phones have Liberation Sans; these others have the same widths.
var forPhones = strings.NewReplacer(
	"<svg ", `<svg style="max-width:100%;height:auto" `,
	"font-family:Liberation Sans", "font-family:Liberation Sans,Arial,Helvetica,sans-serif",
)

// Lettering returns the style of a drawing's text: ink, centred on its place.
func Lettering(size vg.Length, bold bool) text.Style {
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	if bold {
		face.Weight = xfont.WeightBold
	}
	return text.Style{Color: Ink, Font: face, XAlign: text.XCenter, YAlign: text.YCenter, Handler: plot.DefaultTextHandler}
}
