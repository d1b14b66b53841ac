// Package tilecodec is the form in which views of the world travel: tiles of cells, coded as changes.
// web/src/nature/wire.ts reads the same form, and docs/operating/live-world.md describes it.
package tilecodec

// Side is how many cells a tile has across and down.
const Side = 32

const area = Side * Side

// A Tile names a square of a map: the one whose north-west cell is at Column × Side and Row × Side.
type Tile struct{ Map, Column, Row int }

// Cells are a tile's cells, row by row. Those beyond the map's edge are 0.
type Cells [area]Cell

// A Cell is its ground, and in the upper six bits the colour of its bug, or 0 if it has none.
type Cell uint8

// The bits of the ground.
const (
	Tree Cell = 1 << iota
	Rock

	ground     = Tree | Rock
	colourBits = 6
)

// Bug returns a bare cell with a bug of a colour from 1 to 63.
func Bug(colour int) Cell { return Cell(colour << 2) }

// Colour returns the colour of the cell's bug, or 0.
func (c Cell) Colour() int { return int(c >> 2) }
