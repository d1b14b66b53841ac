package life

import (
	"image"
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/nature/life"
)

const (
	mapSide     = 1024 // the most pixels that a view takes each way
	largestCell = 16   // in pixels
	leastCells  = 32   // that a view shows each way
)

// liveArea returns the smallest rectangle that holds every live cell.
func liveArea(grid *life.Grid) (area image.Rectangle) {
	_, height := grid.Size()
	var row []uint64
	for y := range height {
		row = grid.AppendRow(row[:0], y)
		first, last := 0, len(row)-1
		for first <= last && row[first] == 0 {
			first++
		}
		for last > first && row[last] == 0 {
			last--
		}
		if first <= last {
			area = area.Union(image.Rect(64*first+bits.TrailingZeros64(row[first]), y, 64*last+bits.Len64(row[last]), y+1))
		}
	}
	return area
}

// A view is the part of a torus that is drawn, as square dots. A dot is one cell or, where that
// would take too many pixels, a block of them.
type view struct {
	cells  image.Rectangle
	block  int // cells across a dot: a power of two, so that a dot takes whole words or lies within one
	pixels int // across a dot
}

// viewOf shows an area with a margin, or the whole torus if the area is empty.
func viewOf(area image.Rectangle, torus image.Point) view {
	v := view{cells: image.Rectangle{Max: torus}}
	if !area.Empty() {
		least := max(area.Dx(), area.Dy())/20 + 2
		margin := image.Pt(max(least, (leastCells+1-area.Dx())/2), max(least, (leastCells+1-area.Dy())/2))
		v.cells = v.cells.Intersect(image.Rectangle{area.Min.Sub(margin), area.Max.Add(margin)})
	}
	v.block = 1 << bits.Len(uint(max(v.cells.Dx(), v.cells.Dy())-1)/mapSide)
	v.cells.Min = v.cells.Min.Div(v.block).Mul(v.block)
	v.pixels = min(max(mapSide/max(v.dots().X, v.dots().Y), 1), largestCell)
	return v
}

func (v view) dots() image.Point {
	return v.cells.Size().Add(image.Pt(v.block-1, v.block-1)).Div(v.block)
}

// census counts the live cells of each dot, row by row. There must be none outside the view.
func (v view) census(grid *life.Grid) []int {
	dots := v.dots()
	counts, mask := make([]int, dots.X*dots.Y), uint64(1)<<v.block-1
	var row []uint64
	for y := v.cells.Min.Y; y < v.cells.Max.Y; y++ {
		row = grid.AppendRow(row[:0], y)
		line := counts[(y-v.cells.Min.Y)/v.block*dots.X:]
		for i, word := range row {
			for x := 64*i - v.cells.Min.X; word != 0; x, word = x+v.block, word>>v.block {
				if live := bits.OnesCount64(word & mask); live > 0 {
					line[x/v.block] += live
				}
			}
		}
	}
	return counts
}
