package life

import (
	"math/bits"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/life/internal/kernel"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// MaxSide is the most cells that a grid or a pattern may have on a side.
const MaxSide = 1 << 16

// A Grid is a torus of cells. Cell (0, 0) is in the north-west, and coordinates beyond an edge wrap
// round. Any number of goroutines may read a grid at once, while none changes it.
type Grid struct {
	layout
	rule Rule
	// The two latest generations. A step overwrites the older.
	cells, previous []uint64

	tiles   tileTracker
	pool    workerPool
	stepper kernel.Stepper // nil to use stepPlain
}

// NewGrid returns an empty grid. It takes two bits a cell.
func NewGrid(width, height int, rule Rule) (*Grid, error) {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return nil, fault.Newf("the size is %d × %d; each side must be 1 to %d", width, height, MaxSide)
	}
	if err := rule.check(); err != nil {
		return nil, err
	}
	l := newLayout(width, height)
	g := &Grid{layout: l, rule: rule, cells: l.newCells(), previous: l.newCells(), tiles: newTileTracker(width, height)}
	return g, g.UseKernel("auto")
}

// Size returns the grid's width and height.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// Alive reports whether a cell is alive.
func (g *Grid) Alive(x, y int) bool {
	x, y = wrap(x, g.width), wrap(y, g.height)
	return g.cells[g.rowStart(y)+x>>6]>>(x&63)&1 == 1
}

// Set makes a cell alive or dead.
func (g *Grid) Set(x, y int, alive bool) {
	x, y = wrap(x, g.width), wrap(y, g.height)
	if g.Alive(x, y) == alive {
		return
	}
	g.cells[g.rowStart(y)+x>>6] ^= 1 << (x & 63)
	g.tiles.markEdited(x, y)
	if x == 0 || y == 0 || x == g.width-1 || y == g.height-1 {
		g.updateGhosts(g.cells, y, y+1)
	}
}

// Population counts the live cells.
func (g *Grid) Population() int {
	population := 0
	for y := range g.height {
		if !g.tiles.everUsed(y) {
			continue
		}
		row := g.row(g.cells, y)
		for _, word := range row {
			population += bits.OnesCount64(word)
		}
		population -= bits.OnesCount64(row[len(row)-1] &^ g.lastWordMask)
	}
	return population
}

// Margin returns the number of dead cells between the nearest live cell and an edge of the grid, up to 64.
// A pattern cannot reach an edge in fewer generations than that.
func (g *Grid) Margin() int {
	margin := 64
	for y := range g.height {
		if !g.tiles.everUsed(y) {
			continue
		}
		row := g.row(g.cells, y)
		last := len(row) - 1
		east := row[last] << (-g.width & 63) // the row's last 64 cells
		if last > 0 {
			east |= row[last-1] >> bits.Len64(g.lastWordMask)
		}
		west := row[0]
		if last == 0 {
			west &= g.lastWordMask
		}
		margin = min(margin, bits.TrailingZeros64(west), bits.LeadingZeros64(east))
		toEdge := min(y, g.height-1-y)
		if toEdge < margin && (east != 0 || slices.ContainsFunc(row[:last], func(word uint64) bool { return word != 0 })) {
			margin = toEdge
		}
	}
	return margin
}

// AppendRow appends row y to words, as (width+63)/64 of them. Cell x is bit x%64 of word x/64,
// and the bits beyond the width are 0.
func (g *Grid) AppendRow(words []uint64, y int) []uint64 {
	words = append(words, g.row(g.cells, wrap(y, g.height))...)
	words[len(words)-1] &= g.lastWordMask
	return words
}

// SetRow replaces row y with words in the form of [Grid.AppendRow]. Cells beyond the width are
// ignored, and those that the words do not reach are dead.
func (g *Grid) SetRow(y int, words []uint64) {
	y = wrap(y, g.height)
	row := g.row(g.cells, y)
	for i := range row {
		change := row[i]
		if i < len(words) {
			change ^= words[i]
		}
		if i == len(row)-1 {
			change &= g.lastWordMask
		}
		if change != 0 {
			row[i] ^= change
			g.tiles.markEdited(64*i, y)
		}
	}
	if g.tiles.everUsed(y) {
		g.updateGhosts(g.cells, y, y+1)
	}
}

func wrap(i, size int) int {
	if uint(i) < uint(size) {
		return i
	}
	return (i%size + size) % size
}
