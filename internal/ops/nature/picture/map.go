package picture

import (
	"context"
	"image"
	"image/color"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

var (
	groundColours = [...]color.RGBA{nature.Bare: render.RGB(0x171c17), nature.Tree: render.RGB(0x46d65a), nature.Rock: render.RGB(0x5c5a58)}
	// None is green or grey. A lineage keeps its colour for life, but others may have it too.
	bugColours = []color.RGBA{
		render.RGB(0xff5a3c), render.RGB(0xffc233), render.RGB(0x4da3ff), render.RGB(0xff7ac2),
		render.RGB(0xb48cff), render.RGB(0xff9440), render.RGB(0x7fdcff),
	}
	legend = []struct {
		name    string
		colours []color.RGBA
	}{
		{"tree", groundColours[nature.Tree : nature.Tree+1]},
		{"rock", groundColours[nature.Rock : nature.Rock+1]},
		{"bug, by lineage", bugColours},
	}
)

// A scale draws a square of cells as a square of pixels. One of the two has a side of 1.
type scale struct {
	cells, pixels int
	size          image.Point // of the whole map, in pixels
}

func scaleOf(m *nature.Map) scale {
	const usualSide, longestSide = 1000, 2048
	plan := m.Plan()
	side := max(plan.Width, plan.Height)
	s := scale{cells: (side-1)/longestSide + 1, pixels: min(max(1, usualSide/side), 16)}
	s.size = image.Pt((plan.Width-1)/s.cells+1, (plan.Height-1)/s.cells+1).Mul(s.pixels)
	return s
}

// drawMap shows a map that has too many cells by one cell of each square, which keeps every share true.
func drawMap(ctx context.Context, canvas *render.Canvas, m *nature.Map, corner image.Point) error {
	s, plan := scaleOf(m), m.Plan()
	paint := func(x, y int, colour color.RGBA) {
		at := image.Pt(x, y).Div(s.cells).Mul(s.pixels).Add(corner)
		for i := range s.pixels * s.pixels {
			canvas.SetRGBA(at.X+i%s.pixels, at.Y+i/s.pixels, colour)
		}
	}
	for y := 0; y < plan.Height && ctx.Err() == nil; y += s.cells {
		for x := 0; x < plan.Width; x += s.cells {
			paint(x, y, groundColours[m.At(x, y)])
		}
	}
	for bug := range m.Bugs() {
		if bug.X%s.cells == 0 && bug.Y%s.cells == 0 {
			paint(bug.X, bug.Y, bugColours[bug.Lineage.ID%uint64(len(bugColours))])
		}
	}
	return ctx.Err()
}
