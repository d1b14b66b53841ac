package life

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature/life"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

const (
	gap           = 24
	titleHeight   = 64
	captionHeight = 48
	minWidth      = 512 // wide enough for the title and caption

	frameDelay, lastFrameDelay = 80 * time.Millisecond, 2 * time.Second
)

var (
	deadColour, liveColour = render.RGB(0xeeebdf), render.RGB(0x17552b)
	// shades go from a dot with one live cell, which must still show, to one that is half alive.
	shades = []color.RGBA{
		render.Blend(deadColour, liveColour, 40),
		render.Blend(deadColour, liveColour, 55),
		render.Blend(deadColour, liveColour, 70),
		render.Blend(deadColour, liveColour, 85),
		liveColour,
	}
)

// A picture is a title, a view of the torus and a caption.
type picture struct {
	spec   runSpec
	view   view
	area   image.Rectangle // where the view goes
	canvas *render.Canvas
}

func newPicture(g runSpec, seen image.Rectangle) picture {
	v := newView(seen, g.size)
	size := v.dots().Mul(v.dotPixels)
	width := max(size.X, minWidth) + 2*gap
	area := image.Rectangle{Max: size}.Add(image.Pt((width-size.X)/2, titleHeight))
	return picture{g, v, area, render.NewCanvas(width, area.Max.Y+captionHeight)}
}

func (p picture) writePNG(end *life.Grid, w io.Writer) error {
	p.draw(p.spec.generations, end)
	return png.Encode(w, p.canvas.RGBA)
}

func (p picture) writeGIF(ctx context.Context, env op.Env, w io.Writer) error {
	animation := render.NewAnimation(append([]color.RGBA{deadColour}, shades...))
	env.Kernel = "auto" // every kernel gives the same cells, and a slow "plain" step would delay Ctrl-C
	err := p.spec.play(ctx, env, "Drawing generations", func(generation int, grid *life.Grid) {
		p.draw(generation, grid)
		if generation < p.spec.generations {
			animation.Add(p.canvas, frameDelay)
		} else {
			animation.Add(p.canvas, lastFrameDelay)
		}
	})
	if err != nil {
		return err
	}
	return animation.Encode(w)
}

func (p picture) draw(generation int, grid *life.Grid) {
	c, small := p.canvas, render.Font{Size: 14}
	c.Fill(c.Rect, render.Paper)
	c.Text("Generation "+render.Number(generation, 0), image.Pt(gap, titleHeight/2+4),
		render.Left, render.Font{Size: 22, Bold: true}, render.Ink)
	c.Text(render.Count(grid.Population(), "live cell"), image.Pt(c.Rect.Dx()-gap, titleHeight/2+4),
		render.Right, render.Font{Size: 16}, render.Ink)
	c.Text(p.caption(), image.Pt(gap, p.area.Max.Y+captionHeight/2), render.Left, small, render.Faint)
	c.Fill(p.area, deadColour)
	p.drawCells(grid)
}

func (p picture) caption() string {
	caption := p.spec.String()
	if shown := p.view.cells.Size(); shown != p.spec.size {
		caption += fmt.Sprintf("; %d × %d shown", shown.X, shown.Y)
	}
	if p.view.dotCells > 1 {
		caption += fmt.Sprintf("; a pixel is %d × %[1]d", p.view.dotCells)
	}
	return caption
}

func (p picture) drawCells(grid *life.Grid) {
	v, across := p.view, p.view.dots().X
	side := v.dotPixels
	if side >= 5 {
		side-- // leave a gap between cells
	}
	for i, live := range v.countLive(grid) {
		if live == 0 {
			continue
		}
		darkest := len(shades) - 1
		shade := shades[min(2*darkest*live/(v.dotCells*v.dotCells), darkest)]
		corner := image.Pt(i%across, i/across).Mul(v.dotPixels).Add(p.area.Min)
		for y := range side {
			for x := range side {
				p.canvas.SetRGBA(corner.X+x, corner.Y+y, shade)
			}
		}
	}
}
