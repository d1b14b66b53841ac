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

// A Canvas is a picture made of pixels.
type Canvas struct {
	*image.RGBA
	faces map[Font]font.Face
}

// A Font is a height in pixels, and a weight. The typeface is Go's own, which covers Latin, Greek and Cyrillic.
type Font struct {
	Size int
	Bold bool
}

// An Anchor is the part of a text that is put at its place, in halves of its width.
type Anchor int

// The anchors.
const (
	Left Anchor = iota
	Centre
	Right
)

var typefaces = sync.OnceValue(func() map[bool]*opentype.Font {
	regular, _ := opentype.Parse(goregular.TTF) // compiled in, so they do parse
	bold, _ := opentype.Parse(gobold.TTF)
	return map[bool]*opentype.Font{false: regular, true: bold}
})

// NewCanvas returns a blank sheet of paper.
func NewCanvas(width, height int) *Canvas {
	c := &Canvas{RGBA: image.NewRGBA(image.Rect(0, 0, width, height)), faces: map[Font]font.Face{}}
	c.Fill(c.Rect, Paper)
	return c
}

// Fill paints a rectangle.
func (c *Canvas) Fill(area image.Rectangle, colour color.RGBA) {
	draw.Draw(c.RGBA, area, image.NewUniform(colour), image.Point{}, draw.Src)
}

// Text writes one line, with the middle of its capitals at the height of at.
func (c *Canvas) Text(text string, at image.Point, anchor Anchor, f Font, colour color.RGBA) {
	face := c.face(f)
	start := fixed.P(at.X-c.Width(text, f)*int(anchor)/2, at.Y+(face.Metrics().CapHeight/2).Round())
	(&font.Drawer{Dst: c.RGBA, Src: image.NewUniform(colour), Face: face, Dot: start}).DrawString(text)
}

// Width returns how many pixels a text takes.
func (c *Canvas) Width(text string, f Font) int { return font.MeasureString(c.face(f), text).Ceil() }

// Shorten cuts a text down until it fits a width.
func (c *Canvas) Shorten(text string, f Font, width int) string {
	for kept := []rune(text); len(kept) > 0 && c.Width(text, f) > width; kept = kept[:len(kept)-1] {
		text = string(kept[:len(kept)-1]) + "…"
	}
	return text
}

func (c *Canvas) face(f Font) font.Face {
	if c.faces[f] == nil {
		options := opentype.FaceOptions{Size: float64(f.Size), DPI: 72, Hinting: font.HintingFull}
		c.faces[f], _ = opentype.NewFace(typefaces()[f.Bold], &options) // it has no way to fail
	}
	return c.faces[f]
}
