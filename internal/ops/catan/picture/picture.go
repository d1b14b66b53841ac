// Package picture draws a Catan board, as text for a terminal ([Text]) or as SVG or PNG ([Picture]).
// Players copy the board onto their table from it, so it must be readable on a phone and in a greyscale print.
//
// SVG and PNG share one drawing routine, which uses a small vector-drawing helper (pen.go) over gonum's vg package.
package picture

import (
	"io"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// A Picture is a page in portrait format: a title, the board, and a footer with statistics and the share code.
type Picture struct {
	Board   *catan.Board
	Title   string
	Stats   []Stat             // the percentages of shuffled boards that this one is fairer than
	HeatMap *catan.Explanation // the corner values to overlay; nil for none
}

// A Stat is a number with a label beneath it.
type Stat struct{ Value, Label string }

// Sizes, in points.
const (
	minWidth     = 480
	margin       = 12
	minHexSide   = 36
	maxHexSide   = 64
	titleHeight  = 44
	legendHeight = 34
	footerHeight = 128
)

// maxCodeLength is the longest share code that is drawn. Nobody would copy a longer one from a picture.
const maxCodeLength = 90

// Save writes the picture in one of render.DrawingFormats.
func (pic Picture) Save(w io.Writer, format string) error {
	layout := newBoardLayout(pic.Board)
	boardWidth := layout.max.x - layout.min.x
	boardHeight := layout.max.y - layout.min.y
	hexSide := min(max((minWidth-margin)/boardWidth, minHexSide), maxHexSide)
	width := max(boardWidth*hexSide+margin, minWidth)

	seaBottom := float64(footerHeight)
	if pic.HeatMap != nil {
		seaBottom += legendHeight
	}
	seaHeight := boardHeight*hexSide + 2*margin
	seaTop := seaBottom + seaHeight

	return render.Drawing(w, format, vg.Length(width), vg.Length(seaTop+titleHeight), func(canvas draw.Canvas) {
		p := pen{canvas: canvas, origin: vg.Point{X: vg.Length(width / 2)}, unit: 1}
		titleStyle := textStyle{size: 19, bold: true, colour: render.Ink, maxWidth: width - 2*margin}
		p.text(0, seaTop+titleHeight/2, titleStyle, pic.Title)
		p.fill(seaColour, p.polygon(-width/2, seaBottom, width/2, seaBottom, width/2, seaTop, -width/2, seaTop))

		boardPen := p.transform(-(layout.min.x+boardWidth/2)*hexSide, seaBottom+margin-layout.min.y*hexSide, hexSide)
		layout.draw(boardPen)
		if pic.HeatMap != nil {
			drawHeatMap(boardPen, pic.HeatMap)
			drawHeatLegend(p.transform(0, seaBottom-legendHeight*0.6, 1))
		}
		pic.drawFooter(p, width)
	})
}

func (pic Picture) drawFooter(p pen, width float64) {
	const columnWidth = 150
	small := textStyle{size: 15, colour: render.Ink}
	p.text(0, 107, small, "Of shuffled boards, this one is fairer than")
	for i, stat := range pic.Stats {
		x := (float64(i) - float64(len(pic.Stats)-1)/2) * columnWidth
		p.text(x, 80, textStyle{size: 22, bold: true, colour: render.Ink}, stat.Value)
		p.text(x, 58, small, stat.Label)
	}
	if code := pic.Board.Code(); len(code) <= maxCodeLength {
		p.text(0, 22, textStyle{size: 17, bold: true, colour: render.Ink, maxWidth: width - 2*margin}, code)
	}
}

// TradeRate returns "3:1" for a generic harbour, and "2:1" for a harbour of one resource.
func TradeRate(harbour catan.Harbour) string {
	if harbour.Kind == "any" {
		return "3:1"
	}
	return "2:1"
}
