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
	leastWidth    = 512 // that the words need

	frameHold, lastHold = 80 * time.Millisecond, 2 * time.Second
)

var (
	ground, tree = render.RGB(0xeeebdf), render.RGB(0x17552b)
	// shades go from a dot with one live cell, which must still show, to one that is half alive.
	shades = []color.RGBA{render.Blend(ground, tree, 40), render.Blend(ground, tree, 55), render.Blend(ground, tree, 70), render.Blend(ground, tree, 85), tree}
)

// A picture is a title, a view of the torus and a caption.
type picture struct {
	game   game
	view   view
	area   image.Rectangle // where the view goes
	canvas *render.Canvas
}

func newPicture(g game, seen image.Rectangle) picture {
	v := viewOf(seen, g.size)
	size := v.dots().Mul(v.pixels)
	width := max(size.X, leastWidth) + 2*gap
	area := image.Rectangle{Max: size}.Add(image.Pt((width-size.X)/2, titleHeight))
	return picture{g, v, area, render.NewCanvas(width, area.Max.Y+captionHeight)}
}

func (p picture) png(end *life.Grid, w io.Writer) error {
	p.draw(p.game.generations, end)
	return png.Encode(w, p.canvas.RGBA)
}

func (p picture) gif(ctx context.Context, env op.Env, w io.Writer) error {
	animation := render.NewAnimation(append([]color.RGBA{ground}, shades...))
	env.Kernel = "auto" // all give the same cells, and one plain step may outlast the patience of Ctrl-C
	err := p.game.watch(ctx, env, "Drawing generations", func(generation int, grid *life.Grid) {
		p.draw(generation, grid)
		if generation < p.game.generations {
			animation.Add(p.canvas, frameHold)
		} else {
			animation.Add(p.canvas, lastHold)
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
	c.Text("Generation "+render.Number(generation, 0), image.Pt(gap, titleHeight/2+4), render.Left, render.Font{Size: 22, Bold: true}, render.Ink)
	c.Text(render.Count(grid.Population(), "live cell"), image.Pt(c.Rect.Dx()-gap, titleHeight/2+4), render.Right, render.Font{Size: 16}, render.Ink)
	c.Text(p.caption(), image.Pt(gap, p.area.Max.Y+captionHeight/2), render.Left, small, render.Faint)
	c.Fill(p.area, ground)
	p.drawCells(grid)
}

func (p picture) caption() string {
	caption := p.game.String()
	if shown := p.view.cells.Size(); shown != p.game.size {
		caption += fmt.Sprintf("; %d × %d shown", shown.X, shown.Y)
	}
	if p.view.block > 1 {
		caption += fmt.Sprintf("; a pixel is %d × %[1]d", p.view.block)
	}
	return caption
}

func (p picture) drawCells(grid *life.Grid) {
	v, across := p.view, p.view.dots().X
	side := v.pixels
	if side >= 5 {
		side-- // there is room to tell one cell from the next
	}
	for i, live := range v.census(grid) {
		if live == 0 {
			continue
		}
		darkest := len(shades) - 1
		shade := shades[min(2*darkest*live/(v.block*v.block), darkest)]
		corner := image.Pt(i%across, i/across).Mul(v.pixels).Add(p.area.Min)
		for y := range side {
			for x := range side {
				p.canvas.SetRGBA(corner.X+x, corner.Y+y, shade)
			}
		}
	}
}
