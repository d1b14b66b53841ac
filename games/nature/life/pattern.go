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

	words iter.Seq[cellWord]
}

// A cellWord is up to 64 cells of a row, from x eastwards. Its dead cells may lie outside the pattern's bounds.
type cellWord struct {
	x, y  int32
	cells uint64
}

// Cells yields the x and y of each live cell, counted from the pattern's north-west corner.
func (p *Pattern) Cells() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for word := range p.words {
			for rest := word.cells; rest != 0; rest &= rest - 1 {
				if !yield(int(word.x)+bits.TrailingZeros64(rest), int(word.y)) {
					return
				}
			}
		}
	}
}

// Stamp adds a pattern's live cells to the grid, with the pattern's north-west corner at x and y.
func (g *Grid) Stamp(p *Pattern, x, y int) {
	for word := range p.words {
		left, row := wrap(x+int(word.x), g.width), wrap(y+int(word.y), g.height)
		if right := left + bits.Len64(word.cells); left > 0 && right < g.width && row > 0 && row < g.height-1 {
			g.stampInterior(word.cells, left, row)
			continue
		}
		for rest := word.cells; rest != 0; rest &= rest - 1 {
			g.Set(left+bits.TrailingZeros64(rest), row, true)
		}
	}
}

// stampInterior adds cells that are on no edge, so no ghost cells need updating.
func (g *Grid) stampInterior(cells uint64, x, y int) {
	at := g.rowStart(y) + x/64
	g.cells[at] |= cells << (x & 63)
	g.cells[at+1] |= cells >> (64 - x&63)
	g.tiles.markEdited(x, y)
	g.tiles.markEdited(x+bits.Len64(cells), y)
}
