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
	sea    = render.RGB(0xd3e8f3)
	sand   = render.RGB(0xfdf8e8)
	timber = render.RGB(0x5c4026)
	red    = render.RGB(0xb3161b)
)

// The island is drawn in lengths of a hex's side.
const (
	harbourRadius = 0.42
	// harbourReach is how far from its hex's centre a harbour lies, as a share of the way to the next hex.
	harbourReach = 0.82
)

type place struct{ x, y float64 }

func placeOf(p catan.Point) place { return place{float64(p.X) * math.Sqrt(3) / 2, float64(-p.Y) / 2} }

// An island is where a board's parts are drawn.
type island struct {
	board           *catan.Board
	hexes, harbours []place
	low, high       place // its bounds
}

func newIsland(board *catan.Board) *island {
	is := &island{board: board, low: place{math.Inf(1), math.Inf(1)}, high: place{math.Inf(-1), math.Inf(-1)}}
	hexes, waters := board.Map().Places()
	for _, hex := range hexes {
		is.hexes = append(is.hexes, is.cover(placeOf(hex), 1.15))
	}
	for i, harbour := range board.Harbours() {
		land, water := is.hexes[harbour.Hex-1], placeOf(waters[i])
		at := place{land.x + (water.x-land.x)*harbourReach, land.y + (water.y-land.y)*harbourReach}
		is.harbours = append(is.harbours, is.cover(at, harbourRadius+0.1))
	}
	return is
}

// cover widens the bounds to hold a disc.
func (is *island) cover(at place, radius float64) place {
	is.low = place{min(is.low.x, at.x-radius), min(is.low.y, at.y-radius)}
	is.high = place{max(is.high.x, at.x+radius), max(is.high.y, at.y+radius)}
	return at
}

func (is *island) draw(p pen) {
	for i, harbour := range is.board.Harbours() {
		drawHarbour(p, harbour, is.harbours[i], is.hexes[harbour.Hex-1])
	}
	for _, at := range is.hexes {
		p.fill(timber, p.moved(at.x, at.y, 1).star(6, 1.05))
	}
	for h, tile := range is.board.Tiles() {
		drawTile(p.moved(is.hexes[h].x, is.hexes[h].y, 1), tile)
	}
}

func drawTile(p pen, tile catan.Tile) {
	name := tile.Resource.String()
	p.fill(sand, p.star(6, 1.01))
	p.fill(terrains[name].colour, p.star(6, 0.96))
	label := lettering{size: 0.29, bold: true, colour: render.Ink}
	if tile.Resource == catan.Desert {
		terrains[name].emblem(p.moved(0, 0.25, 0.36))
		p.write(0, -0.3, label, strings.ToUpper(name))
		return
	}
	terrains[name].emblem(p.moved(0, 0.62, 0.19))
	p.write(0, 0.25, label, strings.ToUpper(name))
	drawToken(p.moved(0, -0.36, 0.42), tile)
}

// drawToken draws the 6s and 8s light on dark, so that they stand out in grey too.
func drawToken(p pen, tile catan.Tile) {
	face, figure := sand, render.Ink
	if tile.Pips() == 5 {
		face, figure = red, sand
	}
	p.shape(face, 0.045, p.circle(0, 0, 1))
	p.write(0, 0.2, lettering{size: 1.15, bold: true, colour: figure}, fmt.Sprint(tile.Number))
	for i := range tile.Pips() {
		p.fill(figure, p.circle((float64(i)-float64(tile.Pips()-1)/2)*0.27, -0.52, 0.105))
	}
}

// drawHarbour runs a pier to each of the two corners that may use the harbour.
func drawHarbour(p pen, harbour catan.Harbour, at, land place) {
	length := math.Hypot(at.x-land.x, at.y-land.y)
	out := place{(at.x - land.x) / length, (at.y - land.y) / length}
	shore := place{land.x + out.x*math.Sqrt(3)/2, land.y + out.y*math.Sqrt(3)/2}
	p.stroke(timber, 0.12, p.path(shore.x-out.y/2, shore.y+out.x/2, at.x+out.x*0.2, at.y+out.y*0.2, shore.x+out.y/2, shore.y-out.x/2))

	colour := color.RGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	if terrain, trades := terrains[harbour.Kind]; trades {
		colour = render.Blend(terrain.colour, colour, 25)
	}
	p = p.moved(at.x, at.y, harbourRadius)
	p.shape(colour, 0.05, p.circle(0, 0, 1))
	p.write(0, 0.4, lettering{size: 0.66, bold: true, colour: render.Ink}, Rate(harbour))
	p.write(0, -0.22, lettering{size: 0.62, bold: true, colour: render.Ink, widest: 1.72}, harbour.Kind)
}
