package tilecodec

import "iter"

// A Span is the tiles under a view. They go on from the last column or row of the map to the first.
type Span struct {
	Map, Width, Height int // the map's index, and its size in cells
	Column, Row        int // of the north-west tile
	Columns, Rows      int
}

// Cover returns the span of a map under a rectangle, which may lie or reach beyond any edge.
func Cover(mapIndex, mapWidth, mapHeight, x, y, width, height int) Span {
	s := Span{Map: mapIndex, Width: mapWidth, Height: mapHeight}
	s.Column, s.Columns = cover(x, width, mapWidth)
	s.Row, s.Rows = cover(y, height, mapHeight)
	return s
}

func cover(start, length, size int) (first, count int) {
	start = (start%size + size) % size
	end := start + min(length, size) - 1
	first, last := start/Side, end/Side
	if end >= size {
		last = tilesIn(size) + (end-size)/Side
	}
	if last-first+1 >= tilesIn(size) {
		return 0, tilesIn(size)
	}
	return first, last - first + 1
}

func tilesIn(size int) int { return (size + Side - 1) / Side }

// Tiles yields the span's tiles, row by row.
func (s Span) Tiles() iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		for row := range s.Rows {
			for column := range s.Columns {
				if !yield(Tile{s.Map, (s.Column + column) % tilesIn(s.Width), (s.Row + row) % tilesIn(s.Height)}) {
					return
				}
			}
		}
	}
}

// Has reports whether a tile is one of the span's.
func (s Span) Has(t Tile) bool {
	within := func(at, first, count, size int) bool {
		return count > 0 && (at-first+tilesIn(size))%tilesIn(size) < count
	}
	return t.Map == s.Map && within(t.Column, s.Column, s.Columns, s.Width) && within(t.Row, s.Row, s.Rows, s.Height)
}
