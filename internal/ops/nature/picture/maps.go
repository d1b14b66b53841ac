// Package picture draws a world's maps.
package picture

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// Sizes in pixels.
const (
	margin, titleHeight, captionHeight, keyHeight = 24, 40, 52, 28
	leastPanelWidth                               = 380
)

// Maps writes a PNG of every map, side by side.
func Maps(ctx context.Context, world *nature.World, w io.Writer) error {
	maps := world.Maps()
	across := 1
	for across*across < len(maps) {
		across++
	}
	panel := image.Pt(leastPanelWidth, 0)
	for _, m := range maps {
		size := scaleOf(m).size
		panel = image.Pt(max(panel.X, size.X), max(panel.Y, size.Y))
	}
	step := panel.Add(image.Pt(margin, captionHeight+margin))
	down := (len(maps) + across - 1) / across
	canvas := render.NewCanvas(margin+across*step.X, margin+titleHeight+down*step.Y+keyHeight)

	title := fmt.Sprintf("Tick %s, seed %d", render.Number(world.Tick(), 0), world.Plan().Seed)
	canvas.Text(title, image.Pt(margin, margin+10), render.Left, render.Font{Size: 22, Bold: true}, render.Ink)
	for i, m := range maps {
		corner := image.Pt(margin+i%across*step.X, margin+titleHeight+i/across*step.Y)
		drawCaption(canvas, m, corner, panel.X)
		if err := drawMap(ctx, canvas, m, corner.Add(image.Pt(0, captionHeight))); err != nil {
			return err
		}
	}
	drawLegend(canvas, image.Pt(margin, canvas.Bounds().Dy()-keyHeight))
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, canvas.RGBA)
}

func drawCaption(canvas *render.Canvas, m *nature.Map, corner image.Point, width int) {
	plan, c := m.Plan(), m.Census()
	heading, small := render.Font{Size: 18, Bold: true}, render.Font{Size: 14}
	name := fmt.Sprintf("%s, %d × %d", plan.Name, plan.Width, plan.Height)
	counts := fmt.Sprintf("%s; %s in %s", render.Count(c.Trees, "tree"), render.Count(c.Bugs, "bug"), render.Count(c.Lineages, "lineage"))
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
