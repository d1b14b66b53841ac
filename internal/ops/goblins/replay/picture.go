package replay

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"slices"
	"time"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

const (
	mapSide     = 660
	gap         = 24
	titleHeight = 64

	// gifSteps bounds a GIF's memory and size, however long the game.
	gifSteps       = 80
	frameDelay     = 150 * time.Millisecond
	lastFrameDelay = 3 * time.Second
)

// A layout is a title, with a map and its legend below.
type layout struct {
	scale scale
	size  image.Point
}

func newLayout(game goblins.Game) layout {
	scale := scaleToFit(game, mapSide)
	body := max(scale.size().Y, legendHeight(len(game.Tribes)))
	return layout{scale, image.Pt(gap+scale.size().X+gap+legendWidth+gap, titleHeight+body+gap)}
}

func (l layout) draw(canvas *render.Canvas, s *Scene) {
	canvas.Fill(image.Rectangle{Max: l.size}, render.Paper)
	title := fmt.Sprintf("Week %s of %s", render.Number(s.Week, 0), render.Number(s.game.Weeks, 0))
	canvas.Text(title, image.Pt(gap, titleHeight/2+4), render.Left, render.Font{Size: 22, Bold: true}, render.Ink)
	canvas.Text(fmt.Sprintf("Goblin Wars, %d × %d", s.game.Width, s.game.Height),
		image.Pt(l.size.X-gap, titleHeight/2+4), render.Right, bodyFont, render.Faint)
	s.drawMap(canvas, image.Pt(gap, titleHeight), l.scale)
	s.drawLegend(canvas, image.Pt(l.size.X-gap-legendWidth, titleHeight))
}

// GIF writes the whole game as an animation.
func GIF(ctx context.Context, game goblins.Game, options goblins.Options, w io.Writer) error {
	layout := newLayout(game)
	canvas := render.NewCanvas(layout.size.X, layout.size.Y)
	animation := render.NewAnimation(mapColours())
	err := Watch(ctx, game, options, SampleWeeks(game.Weeks, gifSteps), func(s *Scene) {
		layout.draw(canvas, s)
		if s.Week < game.Weeks {
			animation.Add(canvas, frameDelay)
		} else {
			animation.Add(canvas, lastFrameDelay)
		}
	})
	if err != nil {
		return err
	}
	return animation.Encode(w)
}

// PNG writes the game's last week, above thumbnails of its key weeks.
func PNG(ctx context.Context, game goblins.Game, options goblins.Options, w io.Writer) error {
	layout := newLayout(game)
	keyWeeks := KeyWeeks(game.Weeks)
	slot := (layout.size.X - gap) / len(KeyWeeks(goblins.MaxWeeks))
	thumbnail := scaleToFit(game, slot-gap/2)
	canvas := render.NewCanvas(layout.size.X, layout.size.Y+lineHeight+thumbnail.size().Y+gap)
	err := Watch(ctx, game, options, keyWeeks, func(s *Scene) {
		corner := image.Pt(gap+slot*slices.Index(keyWeeks, s.Week), layout.size.Y)
		caption := "Week " + render.Number(s.Week, 0)
		canvas.Text(caption, corner.Add(image.Pt(0, lineHeight/3)), render.Left, boldFont, render.Ink)
		s.drawMap(canvas, corner.Add(image.Pt(0, lineHeight)), thumbnail)
		if s.Week == game.Weeks {
			layout.draw(canvas, s)
		}
	})
	if err != nil {
		return err
	}
	return png.Encode(w, canvas.RGBA)
}
