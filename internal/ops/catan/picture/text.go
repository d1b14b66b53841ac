package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/catan"
)

// A page is characters by column and line. One hex takes eight columns and four lines.
type page map[catan.Point]rune

// outline is where the strokes of a hex lie about its centre, by side.
var outline = map[string]struct {
	mark rune
	at   [2]catan.Point
}{
	"nw": {'/', [2]catan.Point{{X: -1, Y: -2}, {X: -3, Y: -1}}},
	"ne": {'\\', [2]catan.Point{{X: 1, Y: -2}, {X: 3, Y: -1}}},
	"e":  {'|', [2]catan.Point{{X: 4, Y: 0}, {X: 4, Y: 1}}},
	"se": {'/', [2]catan.Point{{X: 3, Y: 2}, {X: 1, Y: 3}}},
	"sw": {'\\', [2]catan.Point{{X: -3, Y: 2}, {X: -1, Y: 3}}},
	"w":  {'|', [2]catan.Point{{X: -4, Y: 0}, {X: -4, Y: 1}}},
}

// Text draws a board for a terminal. A harbour's side is drawn in @.
func Text(board *catan.Board) string {
	p := page{}
	hexes, waters := board.Map().Places()
	for h, tile := range board.Tiles() {
		for _, side := range outline {
			p.stroke(hexes[h], side.at, side.mark)
		}
		p.write(hexes[h], 0, tile.Resource.String())
		if tile.Resource != catan.Desert {
			p.write(hexes[h], 1, fmt.Sprint(tile.Number))
			p.write(hexes[h], 2, strings.Repeat("·", tile.Pips()))
		}
	}
	for i, harbour := range board.Harbours() {
		p.stroke(hexes[harbour.Hex-1], outline[harbour.Side].at, '@')
		p.write(waters[i], 0, Rate(harbour))
		p.write(waters[i], 1, harbour.Kind)
	}
	return p.String()
}

// Rate is what a harbour trades at.
func Rate(harbour catan.Harbour) string {
	if harbour.Kind == "any" {
		return "3:1"
	}
	return "2:1"
}

func (p page) put(hex, offset catan.Point, mark rune) {
	p[catan.Point{X: hex.X*4 + offset.X, Y: hex.Y/3*4 + offset.Y}] = mark
}

func (p page) stroke(hex catan.Point, offsets [2]catan.Point, mark rune) {
	p.put(hex, offsets[0], mark)
	p.put(hex, offsets[1], mark)
}

// write centres text on a line of a hex.
func (p page) write(hex catan.Point, line int, text string) {
	marks := []rune(text)
	for i, mark := range marks {
		p.put(hex, catan.Point{X: i - len(marks)/2, Y: line}, mark)
	}
}

func (p page) String() string {
	var xs, ys []int
	for at := range p {
		xs, ys = append(xs, at.X), append(ys, at.Y)
	}
	left, right, bottom := slices.Min(xs), slices.Max(xs), slices.Max(ys)
	var text strings.Builder
	for y := slices.Min(ys); y <= bottom; y++ {
		line := []rune("  ")
		for x := left; x <= right; x++ {
			line = append(line, max(p[catan.Point{X: x, Y: y}], ' '))
		}
		text.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	return text.String()
}
