package render

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"time"
)

// An Animation builds an animated GIF, one frame at a time.
type Animation struct {
	gif     gif.GIF
	palette color.Palette
	nearest map[color.RGBA]uint8 // caches indexOf
	screen  []uint8              // the image after the frames so far, as indexes into the palette
}

// transparentIndex is used for pixels that are the same as in the previous frame, which compresses far better.
const transparentIndex = 0

// NewAnimation starts an animation that shows the given colours exactly, and any other as the nearest one.
// Give at most 200 colours. The palette also holds greys for antialiased text.
func NewAnimation(colours []color.RGBA) *Animation {
	palette := color.Palette{transparentIndex: color.Transparent}
	for percent := 0; percent <= 100; percent += 4 {
		palette = append(palette, Blend(Paper, Ink, percent))
	}
	for _, colour := range colours {
		palette = append(palette, colour)
	}
	return &Animation{palette: palette, nearest: map[color.RGBA]uint8{}}
}

// Add copies the canvas as the next frame, to be shown for the given time. All frames must have the same size.
func (a *Animation) Add(c *Canvas, hold time.Duration) {
	frame := image.NewPaletted(c.Rect, a.palette)
	if a.screen == nil {
		a.screen = make([]uint8, len(frame.Pix))
	}
	var last color.RGBA
	var index uint8
	for i := range frame.Pix {
		pixel := color.RGBA{R: c.Pix[4*i], G: c.Pix[4*i+1], B: c.Pix[4*i+2], A: 0xff}
		if pixel != last {
			last, index = pixel, a.indexOf(pixel)
		}
		if a.screen[i] != index {
			a.screen[i] = index
			frame.Pix[i] = index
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
	size := a.gif.Image[0].Rect.Size()
	a.gif.Config = image.Config{ColorModel: a.palette, Width: size.X, Height: size.Y}
	return gif.EncodeAll(w, &a.gif)
}
