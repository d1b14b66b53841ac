package picture

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

var (
	seaColour  = render.RGB(0xd3e8f3)
	sandColour = render.RGB(0xfdf8e8)
	pierColour = render.RGB(0x5c4026) // also used for the coastline
	redToken   = render.RGB(0xb3161b)
)

// In this file, the unit of length is the side of a hex.
const (
	harbourRadius = 0.42
	// harbourDistance is how far a harbour is drawn along the line from its land hex (0) to its sea hex (1).
	harbourDistance = 0.82
)

type vector struct{ x, y float64 }

func toVector(p catan.Point) vector {
	return vector{x: float64(p.X) * math.Sqrt(3) / 2, y: float64(-p.Y) / 2}
}

// A boardLayout holds the positions at which a board's hexes and harbours are drawn.
type boardLayout struct {
	board           *catan.Board
	hexes, harbours []vector
	min, max        vector // the bounding box
}

func newBoardLayout(board *catan.Board) *boardLayout {
	l := &boardLayout{
		board: board,
		min:   vector{x: math.Inf(1), y: math.Inf(1)},
		max:   vector{x: math.Inf(-1), y: math.Inf(-1)},
	}
	landHexes, seaHexes := board.Map().Places()
	for _, hex := range landHexes {
		centre := toVector(hex)
		l.hexes = append(l.hexes, centre)
		l.extendBounds(centre, 1.15)
	}
	for i, harbour := range board.Harbours() {
		land := l.hexes[harbour.Hex-1]
		sea := toVector(seaHexes[i])
		centre := vector{x: land.x + (sea.x-land.x)*harbourDistance, y: land.y + (sea.y-land.y)*harbourDistance}
		l.harbours = append(l.harbours, centre)
		l.extendBounds(centre, harbourRadius+0.1)
	}
	return l
}

// extendBounds grows the bounding box to contain a circle.
func (l *boardLayout) extendBounds(centre vector, radius float64) {
	l.min = vector{x: min(l.min.x, centre.x-radius), y: min(l.min.y, centre.y-radius)}
	l.max = vector{x: max(l.max.x, centre.x+radius), y: max(l.max.y, centre.y+radius)}
}

func (l *boardLayout) draw(p pen) {
	for i, harbour := range l.board.Harbours() {
		drawHarbour(p, harbour, l.harbours[i], l.hexes[harbour.Hex-1])
	}
	// The tiles cover most of these slightly larger hexagons. What still shows is the coastline.
	for _, centre := range l.hexes {
		p.fill(pierColour, p.transform(centre.x, centre.y, 1).hexagon(1.05))
	}
	for h, tile := range l.board.Tiles() {
		drawTile(p.transform(l.hexes[h].x, l.hexes[h].y, 1), tile)
	}
}

func drawTile(p pen, tile catan.Tile) {
	name := tile.Resource.String()
	terrain := terrainStyles[name]
	p.fill(sandColour, p.hexagon(1.01))
	p.fill(terrain.colour, p.hexagon(0.96))
	labelStyle := textStyle{size: 0.29, bold: true, colour: render.Ink}
	if tile.Resource == catan.Desert {
		terrain.drawIcon(p.transform(0, 0.25, 0.36))
		p.text(0, -0.3, labelStyle, strings.ToUpper(name))
		return
	}
	terrain.drawIcon(p.transform(0, 0.62, 0.19))
	p.text(0, 0.25, labelStyle, strings.ToUpper(name))
	drawToken(p.transform(0, -0.36, 0.42), tile)
}

// drawToken draws a number token with its pips. A 6 or 8 is light on dark, so that it also stands out in greyscale.
func drawToken(p pen, tile catan.Tile) {
	background, foreground := sandColour, render.Ink
	if tile.Pips() == 5 {
		background, foreground = redToken, sandColour
	}
	p.fillOutlined(background, 0.045, p.circle(0, 0, 1))
	p.text(0, 0.2, textStyle{size: 1.15, bold: true, colour: foreground}, fmt.Sprint(tile.Number))
	for i := range tile.Pips() {
		x := (float64(i) - float64(tile.Pips()-1)/2) * 0.27
		p.fill(foreground, p.circle(x, -0.52, 0.105))
	}
}

// drawHarbour draws a harbour, with a pier to each of the two corners that can use it.
func drawHarbour(p pen, harbour catan.Harbour, centre, land vector) {
	distance := math.Hypot(centre.x-land.x, centre.y-land.y)
	outward := vector{x: (centre.x - land.x) / distance, y: (centre.y - land.y) / distance}
	edgeMiddle := vector{x: land.x + outward.x*math.Sqrt(3)/2, y: land.y + outward.y*math.Sqrt(3)/2}
	p.stroke(pierColour, 0.12, p.path(
		edgeMiddle.x-outward.y/2, edgeMiddle.y+outward.x/2,
		centre.x+outward.x*0.2, centre.y+outward.y*0.2,
		edgeMiddle.x+outward.y/2, edgeMiddle.y-outward.x/2,
	))

	colour := color.RGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	if terrain, isResource := terrainStyles[harbour.Kind]; isResource {
		colour = render.Blend(terrain.colour, colour, 25)
	}
	p = p.transform(centre.x, centre.y, harbourRadius)
	p.fillOutlined(colour, 0.05, p.circle(0, 0, 1))
	p.text(0, 0.4, textStyle{size: 0.66, bold: true, colour: render.Ink}, TradeRate(harbour))
	p.text(0, -0.22, textStyle{size: 0.62, bold: true, colour: render.Ink, maxWidth: 1.72}, harbour.Kind)
}
