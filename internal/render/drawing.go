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

// DrawingFormats returns the file formats of [Drawing], and so of every chart.
func DrawingFormats() []string { return []string{"svg", "png"} }

// Drawing calls paint with a blank canvas, and writes the result as "svg" or "png".
// Sizes are in points, and y increases upwards.
func Drawing(w io.Writer, format string, width, height vg.Length, paint func(draw.Canvas)) error {
	paintPage := func(c vg.CanvasSizer) {
		canvas := draw.New(c)
		canvas.SetColor(Paper)
		canvas.Fill(canvas.Path())
		paint(canvas)
	}
	if format == "png" {
		const dpi = 144 // two pixels for each point
		picture := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dpi))
		paintPage(picture)
		_, err := vgimg.PngCanvas{Canvas: picture}.WriteTo(w)
		return err
	}

	picture := vgsvg.New(width, height)
	paintPage(picture)
	var svg bytes.Buffer
	_, _ = picture.WriteTo(&svg) // writing to a buffer cannot fail
	_, err := responsiveSVG.WriteString(w, svg.String())
	return err
}

// responsiveSVG makes an SVG shrink to fit a narrow screen. It also adds fallback fonts with the same
// character widths, because few phones have Liberation Sans.
var responsiveSVG = strings.NewReplacer(
	"<svg ", `<svg style="max-width:100%;height:auto" `,
	"font-family:Liberation Sans", "font-family:Liberation Sans,Arial,Helvetica,sans-serif",
)

// Lettering returns the standard style for text in a drawing: dark, and centred on its position.
func Lettering(size vg.Length, bold bool) text.Style {
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	if bold {
		face.Weight = xfont.WeightBold
	}
	return text.Style{
		Color:   Ink,
		Font:    face,
		XAlign:  text.XCenter,
		YAlign:  text.YCenter,
		Handler: plot.DefaultTextHandler,
	}
}
