// Package picture draws a world's maps as one PNG, with a caption above each map and a legend.
package picture

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// Sizes in pixels.
const (
	margin, titleHeight, captionHeight, legendHeight = 24, 40, 52, 28
	minPanelWidth                                    = 380
)

// Maps writes a PNG of every map, side by side.
func Maps(ctx context.Context, world *nature.World, w io.Writer) error {
	maps := world.Maps()
	columns := 1
	for columns*columns < len(maps) {
		columns++
	}
	panel := image.Pt(minPanelWidth, 0)
	for _, m := range maps {
		size := scaleOf(m).size
		panel = image.Pt(max(panel.X, size.X), max(panel.Y, size.Y))
	}
	step := panel.Add(image.Pt(margin, captionHeight+margin))
	rows := (len(maps) + columns - 1) / columns
	width, height := margin+columns*step.X, margin+titleHeight+rows*step.Y+legendHeight
	const bytesPerPixel = 4
	if err := memory.RequireMore(int64(width*height)*bytesPerPixel, "the picture of the maps"); err != nil {
		return err
	}
	canvas := render.NewCanvas(width, height)

	title := fmt.Sprintf("Tick %s, seed %d", render.Number(world.Tick(), 0), world.Plan().Seed)
	canvas.Text(title, image.Pt(margin, margin+10), render.Left, render.Font{Size: 22, Bold: true}, render.Ink)
	for i, m := range maps {
		corner := image.Pt(margin+i%columns*step.X, margin+titleHeight+i/columns*step.Y)
		drawCaption(canvas, m, corner, panel.X)
		if err := drawMap(ctx, canvas, m, corner.Add(image.Pt(0, captionHeight))); err != nil {
			return err
		}
	}
	drawLegend(canvas, image.Pt(margin, canvas.Bounds().Dy()-legendHeight))
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, canvas.RGBA)
}

func drawCaption(canvas *render.Canvas, m *nature.Map, corner image.Point, width int) {
	plan, c := m.Plan(), m.Census()
	heading, small := render.Font{Size: 18, Bold: true}, render.Font{Size: 14}
	name := fmt.Sprintf("%s, %d × %d", plan.Name, plan.Width, plan.Height)
	counts := fmt.Sprintf("%s; %s in %s",
		render.Count(c.Trees, "tree"), render.Count(c.Bugs, "bug"), render.Count(c.Lineages, "lineage"))
	canvas.Text(canvas.Shorten(name, heading, width), corner.Add(image.Pt(0, 12)), render.Left, heading, render.Ink)
	canvas.Text(canvas.Shorten(counts, small, width), corner.Add(image.Pt(0, 35)), render.Left, small, render.Faint)
}

func drawLegend(canvas *render.Canvas, at image.Point) {
	const swatch = 12
	font := render.Font{Size: 14}
	for _, entry := range legend {
		for _, colour := range entry.colours {
			canvas.Fill(image.Rect(0, -swatch/2, swatch, swatch/2).Add(at), colour)
			at.X += swatch + 1
		}
		canvas.Text(entry.name, at.Add(image.Pt(5, 0)), render.Left, font, render.Ink)
		at.X += canvas.Width(entry.name, font) + margin
	}
}

var (
	groundColours = [...]color.RGBA{
		nature.Bare: render.RGB(0x171c17),
		nature.Tree: render.RGB(0x46d65a),
		nature.Rock: render.RGB(0x5c5a58),
	}
	// Bugs are never green or grey, like trees and rocks. A lineage always has one colour, which others may share.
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

// A scale draws a square of cells as a square of pixels. At least one of the two has a side of 1.
type scale struct {
	cells, pixels int
	size          image.Point // of the whole map, in pixels
}

func scaleOf(m *nature.Map) scale {
	const targetSide, maxSide = 1000, 2048
	plan := m.Plan()
	side := max(plan.Width, plan.Height)
	s := scale{cells: (side-1)/maxSide + 1, pixels: min(max(1, targetSide/side), 16)}
	s.size = image.Pt((plan.Width-1)/s.cells+1, (plan.Height-1)/s.cells+1).Mul(s.pixels)
	return s
}

// drawMap downsamples a large map by drawing one cell of each square, which preserves the densities.
func drawMap(ctx context.Context, canvas *render.Canvas, m *nature.Map, corner image.Point) error {
	s := scaleOf(m)
	plan := m.Plan()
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
