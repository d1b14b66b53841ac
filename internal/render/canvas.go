package render

import (
	"image"
	"image/color"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A Canvas is a raster image on which rectangles and text can be drawn.
type Canvas struct {
	*image.RGBA
	faces map[Font]font.Face
}

// A Font is a size in pixels and a weight. The typeface is the Go font, which covers Latin, Greek and Cyrillic.
type Font struct {
	Size int
	Bold bool
}

// An Anchor is the horizontal alignment of a text at a point. Its value is the offset in halves of the text's width.
type Anchor int

// The anchors.
const (
	Left Anchor = iota
	Centre
	Right
)

var typefaces = sync.OnceValue(func() map[bool]*opentype.Font {
	regular, _ := opentype.Parse(goregular.TTF) // the fonts are compiled in, so parsing cannot fail
	bold, _ := opentype.Parse(gobold.TTF)
	return map[bool]*opentype.Font{false: regular, true: bold}
})

// NewCanvas returns a canvas filled with the background colour.
func NewCanvas(width, height int) *Canvas {
	c := &Canvas{RGBA: image.NewRGBA(image.Rect(0, 0, width, height)), faces: map[Font]font.Face{}}
	c.Fill(c.Rect, Paper)
	return c
}

// Fill paints a rectangle.
func (c *Canvas) Fill(area image.Rectangle, colour color.RGBA) {
	draw.Draw(c.RGBA, area, image.NewUniform(colour), image.Point{}, draw.Src)
}

// Text draws one line of text. Its capital letters are centred vertically on at.
func (c *Canvas) Text(text string, at image.Point, anchor Anchor, f Font, colour color.RGBA) {
	face := c.face(f)
	start := fixed.P(at.X-c.Width(text, f)*int(anchor)/2, at.Y+(face.Metrics().CapHeight/2).Round())
	drawer := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(colour), Face: face, Dot: start}
	drawer.DrawString(text)
}

// Width returns the width of a text in pixels.
func (c *Canvas) Width(text string, f Font) int { return font.MeasureString(c.face(f), text).Ceil() }

// Shorten truncates a text with an ellipsis, so that it fits a width in pixels.
func (c *Canvas) Shorten(text string, f Font, width int) string {
	for kept := []rune(text); len(kept) > 0 && c.Width(text, f) > width; kept = kept[:len(kept)-1] {
		text = string(kept[:len(kept)-1]) + "…"
	}
	return text
}

func (c *Canvas) face(f Font) font.Face {
	if c.faces[f] == nil {
		options := opentype.FaceOptions{Size: float64(f.Size), DPI: 72, Hinting: font.HintingFull}
		c.faces[f], _ = opentype.NewFace(typefaces()[f.Bold], &options) // NewFace never returns an error
	}
	return c.faces[f]
}
