package life

import (
	"image"
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/nature/life"
)

const (
	maxViewPixels = 1024 // the maximum width and height of a view
	maxDotPixels  = 16
	minViewCells  = 32 // the minimum width and height of a view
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
	cells     image.Rectangle
	dotCells  int // cells across a dot: a power of two, so that a dot takes whole words or lies within one
	dotPixels int // across a dot
}

// newView shows an area with a margin, or the whole torus if the area is empty.
func newView(area image.Rectangle, torus image.Point) view {
	v := view{cells: image.Rectangle{Max: torus}}
	if !area.Empty() {
		minMargin := max(area.Dx(), area.Dy())/20 + 2
		margin := image.Pt(max(minMargin, (minViewCells+1-area.Dx())/2), max(minMargin, (minViewCells+1-area.Dy())/2))
		v.cells = v.cells.Intersect(image.Rectangle{area.Min.Sub(margin), area.Max.Add(margin)})
	}
	v.dotCells = 1 << bits.Len(uint(max(v.cells.Dx(), v.cells.Dy())-1)/maxViewPixels)
	v.cells.Min = v.cells.Min.Div(v.dotCells).Mul(v.dotCells)
	v.dotPixels = min(max(maxViewPixels/max(v.dots().X, v.dots().Y), 1), maxDotPixels)
	return v
}

func (v view) dots() image.Point {
	return v.cells.Size().Add(image.Pt(v.dotCells-1, v.dotCells-1)).Div(v.dotCells)
}

// countLive counts the live cells of each dot, row by row. There must be none outside the view.
func (v view) countLive(grid *life.Grid) []int {
	dots := v.dots()
	counts, mask := make([]int, dots.X*dots.Y), uint64(1)<<v.dotCells-1
	var row []uint64
	for y := v.cells.Min.Y; y < v.cells.Max.Y; y++ {
		row = grid.AppendRow(row[:0], y)
		line := counts[(y-v.cells.Min.Y)/v.dotCells*dots.X:]
		for i, word := range row {
			for x := 64*i - v.cells.Min.X; word != 0; x, word = x+v.dotCells, word>>v.dotCells {
				if live := bits.OnesCount64(word & mask); live > 0 {
					line[x/v.dotCells] += live
				}
			}
		}
	}
	return counts
}
