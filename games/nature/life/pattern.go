package life

import (
	"iter"
	"math/bits"
)

// A Pattern is the cells of a pattern file. It takes memory in proportion to the file, however
// many cells that describes.
type Pattern struct {
	Width, Height int
	Rule          Rule // Conway, unless the file names another
	// The torus that the file asks for, or 0 and 0.
	TorusWidth, TorusHeight int

	pieces iter.Seq[piece]
}

// A piece is up to 64 cells of a row, from x eastwards. Only its live ones are sure to be within the pattern.
type piece struct {
	x, y  int32
	cells uint64
}

// Cells yields the x and y of each live cell, counted from the pattern's north-west corner.
func (p *Pattern) Cells() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for part := range p.pieces {
			for rest := part.cells; rest != 0; rest &= rest - 1 {
				if !yield(int(part.x)+bits.TrailingZeros64(rest), int(part.y)) {
					return
				}
			}
		}
	}
}

// Stamp adds a pattern's live cells to the grid, with the pattern's north-west corner at x and y.
func (g *Grid) Stamp(p *Pattern, x, y int) {
	for part := range p.pieces {
		left, row := wrap(x+int(part.x), g.width), wrap(y+int(part.y), g.height)
		if right := left + bits.Len64(part.cells); left > 0 && right < g.width && row > 0 && row < g.height-1 {
			g.stampInland(part.cells, left, row)
			continue
		}
		for rest := part.cells; rest != 0; rest &= rest - 1 {
			g.Set(left+bits.TrailingZeros64(rest), row, true)
		}
	}
}

// stampInland adds cells that are on no edge, and so have no ghosts.
func (g *Grid) stampInland(cells uint64, x, y int) {
	at := g.rowAt(y) + x/64
	g.cells[at] |= cells << (x & 63)
	g.cells[at+1] |= cells >> (64 - x&63)
	g.tiles.edit(x, y)
	g.tiles.edit(x+bits.Len64(cells), y)
}
