package replay

import (
	"image"
	"image/color"
	"strconv"

	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// The colours of empty cells.
var (
	Wilderness = render.RGB(0xe9e3cf)
	Scorched   = render.RGB(0x2e2622)
)

const (
	// shades is how many there are of a tribe's colour, from a full village to a weak one.
	shades = 4
	// Cells of fewer pixels than these have no room for borders, or for a tribe's number.
	smallestBordered, smallestNumbered = 4, 6
)

func shade(tribe, weakness int) color.RGBA {
	return render.Blend(render.Series(tribe), render.Paper, 15*weakness)
}

// mapColours lists every colour that a map can have.
func mapColours() []color.RGBA {
	colours := []color.RGBA{Wilderness, Scorched}
	for tribe := range render.SeriesColours {
		for weakness := range shades {
			colours = append(colours, shade(tribe, weakness))
		}
	}
	return colours
}

// A scale says how large a map is drawn. Where there are more cells than pixels, only some are shown.
type scale struct {
	pixels, every int         // a side of each cell shown, and the cells from one of those to the next
	cells         image.Point // shown
}

func scaleToFit(game goblins.Game, side int) scale {
	const largestCell = 48
	longest := max(game.Width, game.Height)
	every := (longest + side - 1) / side
	return scale{
		pixels: min(max(side/longest, 1), largestCell), every: every,
		cells: image.Pt((game.Width+every-1)/every, (game.Height+every-1)/every),
	}
}

func (s scale) size() image.Point { return s.cells.Mul(s.pixels) }

// Map draws the scene's map alone, at most side pixels each way.
func (s *Scene) Map(side int) image.Image {
	scale := scaleToFit(s.game, side)
	canvas := render.NewCanvas(scale.size().X, scale.size().Y)
	s.drawMap(canvas, image.Point{}, scale)
	return canvas.RGBA
}

func (s *Scene) drawMap(canvas *render.Canvas, corner image.Point, scale scale) {
	square := func(column, row int) image.Rectangle {
		return image.Rect(0, 0, scale.pixels, scale.pixels).Add(image.Pt(column, row).Mul(scale.pixels).Add(corner))
	}
	for row := range scale.cells.Y {
		for column := range scale.cells.X {
			s.drawCell(canvas, square(column, row), column*scale.every, row*scale.every)
		}
	}
	if scale.pixels < smallestNumbered {
		return
	}
	whole := image.Rectangle{corner, corner.Add(scale.size())}
	font := render.Font{Size: min(max(scale.pixels+2, 11), 20), Bold: true}
	for tribe, seat := range s.seats() {
		if s.Results[tribe].Cells > 0 {
			area := square(seat.X, seat.Y)
			drawBadge(canvas, area.Min.Add(area.Size().Div(2)), whole, tribe, font)
		}
	}
}

func (s *Scene) drawCell(canvas *render.Canvas, area image.Rectangle, x, y int) {
	cell := s.match.Cell(x, y)
	switch {
	case cell.Tribe < 0 && s.scorched(x, y):
		canvas.Fill(area, Scorched)
	case cell.Tribe < 0:
		canvas.Fill(area, Wilderness)
	case !cell.Village():
		drawColony(canvas, area, render.Series(cell.Tribe))
	default:
		lack := 1 - cell.Population/s.Results[cell.Tribe].Cap()
		canvas.Fill(area, shade(cell.Tribe, min(int(lack*shades), shades-1)))
	}

	foreign := func(other goblins.Cell) bool { return other.Tribe >= 0 && other.Tribe != cell.Tribe }
	if cell.Tribe < 0 || area.Dx() < smallestBordered {
		return
	}
	if foreign(s.match.Cell(x-1, y)) {
		canvas.Fill(image.Rect(area.Min.X, area.Min.Y, area.Min.X+1, area.Max.Y), Scorched)
	}
	if foreign(s.match.Cell(x, y-1)) {
		canvas.Fill(image.Rect(area.Min.X, area.Min.Y, area.Max.X, area.Min.Y+1), Scorched)
	}
}

func drawColony(canvas *render.Canvas, area image.Rectangle, colour color.RGBA) {
	canvas.Fill(area, Wilderness)
	canvas.Fill(area.Inset(area.Dx()*3/10), colour)
}

// drawBadge writes a tribe's number on its colour, as near the centre as the bounds allow.
func drawBadge(canvas *render.Canvas, centre image.Point, bounds image.Rectangle, tribe int, font render.Font) {
	number := strconv.Itoa(tribe + 1)
	half := image.Pt(canvas.Width(number, font)/2+2, font.Size/2)
	centre.X = max(min(centre.X, bounds.Max.X-half.X), bounds.Min.X+half.X)
	centre.Y = max(min(centre.Y, bounds.Max.Y-half.Y), bounds.Min.Y+half.Y)
	canvas.Fill(image.Rectangle{centre.Sub(half), centre.Add(half)}, render.Series(tribe))
	canvas.Text(number, centre, render.Centre, font, render.InkOn(render.Series(tribe)))
}

// seats finds a cell for each tribe's number: well inside its land, and near its first village.
func (s *Scene) seats() []image.Point {
	type merit struct{ inland, distance int }
	seats, merits := make([]image.Point, len(s.Results)), make([]merit, len(s.Results))
	for y := range s.game.Height {
		for x := range s.game.Width {
			tribe := s.match.Cell(x, y).Tribe
			if tribe < 0 {
				continue
			}
			home := s.game.Tribes[tribe]
			m := merit{distance: (x-home.X)*(x-home.X) + (y-home.Y)*(y-home.Y)}
			for around := range 9 {
				if s.match.Cell(x+around%3-1, y+around/3-1).Tribe == tribe {
					m.inland++
				}
			}
			if best := merits[tribe]; m.inland > best.inland || m.inland == best.inland && m.distance < best.distance {
				seats[tribe], merits[tribe] = image.Pt(x, y), m
			}
		}
	}
	return seats
}
