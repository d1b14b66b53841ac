package render

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"time"
)

// An Animation is an animated GIF in the making.
type Animation struct {
	gif     gif.GIF
	palette color.Palette
	nearest map[color.RGBA]uint8
	shown   []uint8 // the pixels so far, as indexes into the palette
}

// unchanged is the transparent index. A frame that repeats few pixels compresses far better.
const unchanged = 0

// NewAnimation starts an animation that shows the given colours exactly, and others as nearly as
// it can. There may be 200 at most; the rest of the palette is the greys that text needs.
func NewAnimation(colours []color.RGBA) *Animation {
	palette := color.Palette{unchanged: color.Transparent}
	for percent := 0; percent <= 100; percent += 4 {
		palette = append(palette, Blend(Paper, Ink, percent))
	}
	for _, colour := range colours {
		palette = append(palette, colour)
	}
	return &Animation{palette: palette, nearest: map[color.RGBA]uint8{}}
}

// Add copies the canvas as the next frame. All frames must have one size.
func (a *Animation) Add(c *Canvas, hold time.Duration) {
	frame := image.NewPaletted(c.Rect, a.palette)
	if a.shown == nil {
		a.shown = make([]uint8, len(frame.Pix))
	}
	var last color.RGBA
	var index uint8
	for i := range frame.Pix {
		if pixel := (color.RGBA{R: c.Pix[4*i], G: c.Pix[4*i+1], B: c.Pix[4*i+2], A: 0xff}); pixel != last {
			last, index = pixel, a.indexOf(pixel)
		}
		if a.shown[i] != index {
			a.shown[i], frame.Pix[i] = index, index
		}
	}
	a.gif.Image = append(a.gif.Image, frame)
	a.gif.Delay = append(a.gif.Delay, int(hold/(10*time.Millisecond)))
	a.gif.Disposal = append(a.gif.Disposal, gif.DisposalNone)
}

func (a *Animation) indexOf(colour color.RGBA) uint8 {
	index, known := a.nearest[colour]
	if !known {
		index = uint8(1 + a.palette[1:].Index(colour))
		a.nearest[colour] = index
	}
	return index
}

// Encode writes the GIF, which loops for ever.
func (a *Animation) Encode(w io.Writer) error {
	a.gif.Config = image.Config{ColorModel: a.palette, Width: a.gif.Image[0].Rect.Dx(), Height: a.gif.Image[0].Rect.Dy()}
	return gif.EncodeAll(w, &a.gif)
}
