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
	// shades is the number of tints of a tribe's colour. A village is paler the further it is below its cap.
	shades = 4
	// A cell must be this many pixels wide to have a border, or to show its tribe's number.
	minBorderPixels = 4
	minBadgePixels  = 6
)

func shade(tribe, paleness int) color.RGBA {
	return render.Blend(render.Series(tribe), render.Paper, 15*paleness)
}

// mapColours lists every colour that a map can have.
func mapColours() []color.RGBA {
	colours := []color.RGBA{Wilderness, Scorched}
	for tribe := range render.SeriesColours {
		for paleness := range shades {
			colours = append(colours, shade(tribe, paleness))
		}
	}
	return colours
}

// A scale says how large a map is drawn. Where there are more cells than pixels, only some are shown.
type scale struct {
	pixels int         // the width of one drawn cell
	stride int         // one cell in this many is drawn, in each direction
	cells  image.Point // the number of columns and rows drawn
}

func scaleToFit(game goblins.Game, side int) scale {
	const maxCellPixels = 48
	longest := max(game.Width, game.Height)
	stride := (longest + side - 1) / side
	return scale{
		pixels: min(max(side/longest, 1), maxCellPixels), stride: stride,
		cells: image.Pt((game.Width+stride-1)/stride, (game.Height+stride-1)/stride),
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
			s.drawCell(canvas, square(column, row), column*scale.stride, row*scale.stride)
		}
	}
	if scale.pixels < minBadgePixels {
		return
	}
	bounds := image.Rectangle{corner, corner.Add(scale.size())}
	font := render.Font{Size: min(max(scale.pixels+2, 11), 20), Bold: true}
	for tribe, cell := range s.badgeCells() {
		if s.Results[tribe].Cells > 0 {
			area := square(cell.X, cell.Y)
			drawBadge(canvas, area.Min.Add(area.Size().Div(2)), bounds, tribe, font)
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
		shortfall := 1 - cell.Population/s.Results[cell.Tribe].Cap()
		canvas.Fill(area, shade(cell.Tribe, min(int(shortfall*shades), shades-1)))
	}

	isOtherTribe := func(other goblins.Cell) bool { return other.Tribe >= 0 && other.Tribe != cell.Tribe }
	if cell.Tribe < 0 || area.Dx() < minBorderPixels {
		return
	}
	if isOtherTribe(s.match.Cell(x-1, y)) {
		canvas.Fill(image.Rect(area.Min.X, area.Min.Y, area.Min.X+1, area.Max.Y), Scorched)
	}
	if isOtherTribe(s.match.Cell(x, y-1)) {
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

// badgeCells picks the cell that shows each tribe's number: the one with the most cells of the same tribe
// around it, and among those the nearest to the tribe's first village.
func (s *Scene) badgeCells() []image.Point {
	type candidate struct{ ownCells, squaredDistance int }
	cells := make([]image.Point, len(s.Results))
	best := make([]candidate, len(s.Results))
	for y := range s.game.Height {
		for x := range s.game.Width {
			tribe := s.match.Cell(x, y).Tribe
			if tribe < 0 {
				continue
			}
			home := s.game.Tribes[tribe]
			c := candidate{squaredDistance: (x-home.X)*(x-home.X) + (y-home.Y)*(y-home.Y)}
			for i := range 9 { // the 3 × 3 square around the cell
				if s.match.Cell(x+i%3-1, y+i/3-1).Tribe == tribe {
					c.ownCells++
				}
			}
			b := best[tribe]
			if c.ownCells > b.ownCells || c.ownCells == b.ownCells && c.squaredDistance < b.squaredDistance {
				cells[tribe] = image.Pt(x, y)
				best[tribe] = c
			}
		}
	}
	return cells
}
