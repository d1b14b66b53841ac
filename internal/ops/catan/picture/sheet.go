// Package picture draws a Catan board so that it can be laid out from a terminal, a phone or a grey print.
package picture

import (
	"io"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// A Sheet is a board, upright as a phone is, with its standings and share code below it.
type Sheet struct {
	Board   *catan.Board
	Title   string
	Figures []Figure           // shares of shuffled boards that it is fairer than
	Heat    *catan.Explanation // nil for no heat map
}

// A Figure is a number with a few words beneath it.
type Figure struct{ Value, Label string }

// Sizes, in points.
const (
	leastWidth, margin     = 480, 12
	leastSide, mostSide    = 36, 64
	titleHeight, keyHeight = 44, 34
	footHeight             = 128
	// longestCode is as much of a share code as anyone would copy from a picture.
	longestCode = 90
)

// Save writes the sheet in one of render.DrawingFormats.
func (s Sheet) Save(w io.Writer, format string) error {
	island := newIsland(s.Board)
	across, down := island.high.x-island.low.x, island.high.y-island.low.y
	side := min(max((leastWidth-margin)/across, leastSide), mostSide)
	width, seaHeight, seaLevel := max(across*side+margin, leastWidth), down*side+2*margin, float64(footHeight)
	if s.Heat != nil {
		seaLevel += keyHeight
	}
	seaTop := seaLevel + seaHeight

	return render.Drawing(w, format, vg.Length(width), vg.Length(seaTop+titleHeight), func(canvas draw.Canvas) {
		p := pen{canvas, vg.Point{X: vg.Length(width / 2)}, 1}
		p.write(0, seaTop+titleHeight/2, lettering{19, true, render.Ink, width - 2*margin}, s.Title)
		p.fill(sea, p.polygon(-width/2, seaLevel, width/2, seaLevel, width/2, seaTop, -width/2, seaTop))
		onIsland := p.moved(-(island.low.x+across/2)*side, seaLevel+margin-island.low.y*side, side)
		island.draw(onIsland)
		if s.Heat != nil {
			drawHeat(onIsland, s.Heat)
			drawHeatKey(p.moved(0, seaLevel-keyHeight*0.6, 1))
		}
		s.drawFoot(p, width)
	})
}

func (s Sheet) drawFoot(p pen, width float64) {
	const column = 150
	small := lettering{size: 15, colour: render.Ink}
	p.write(0, 107, small, "Of shuffled boards, this one is fairer than")
	for i, figure := range s.Figures {
		x := (float64(i) - float64(len(s.Figures)-1)/2) * column
		p.write(x, 80, lettering{size: 22, bold: true, colour: render.Ink}, figure.Value)
		p.write(x, 58, small, figure.Label)
	}
	if code := s.Board.Code(); len(code) <= longestCode {
		p.write(0, 22, lettering{17, true, render.Ink, width - 2*margin}, code)
	}
}
