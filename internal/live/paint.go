package live

import (
	"image"
	"iter"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/live/wire"
)

// Land is a map, or a part of one.
type Land interface {
	At(x, y int) nature.Ground
	Bugs() iter.Seq[nature.Bug]
}

const (
	hues     = 31
	released = 32 // added to the hue of a player's bugs
)

// Colour returns the colour that a lineage keeps for life. Others may have it too.
func Colour(lineage nature.Lineage) int {
	hue := 1 + int(lineage.ID%hues)
	if lineage.Player != "" {
		return released + hue
	}
	return hue
}

// Blank returns tiles that have nothing on them yet.
func Blank(tiles []wire.Tile) map[wire.Tile]*wire.Cells {
	cells, blank := make([]wire.Cells, len(tiles)), make(map[wire.Tile]*wire.Cells, len(tiles))
	for i, tile := range tiles {
		blank[tile] = &cells[i]
	}
	return blank
}

var grounds = [...]wire.Cell{nature.Tree: wire.Tree, nature.Rock: wire.Rock}

// Paint fills in those cells of the tiles that lie within a part of one map, and leaves the others
// alone. So the paintings of several parts can be joined with a bitwise or.
func Paint(tiles map[wire.Tile]*wire.Cells, mapIndex int, land Land, part image.Rectangle) {
	columns := (part.Max.X + wire.Side - 1) / wire.Side
	var byPlace []*wire.Cells // a bug finds its tile faster here than in a hash table
	for tile, cells := range tiles {
		square := image.Rect(0, 0, wire.Side, wire.Side).Add(image.Pt(tile.Column, tile.Row).Mul(wire.Side)).Intersect(part)
		if tile.Map != mapIndex || square.Empty() {
			continue
		}
		for y := square.Min.Y; y < square.Max.Y; y++ {
			for x := square.Min.X; x < square.Max.X; x++ {
				cells[inTile(x, y)] = grounds[land.At(x, y)]
			}
		}
		if byPlace == nil {
			byPlace = make([]*wire.Cells, columns*(part.Max.Y/wire.Side+1))
		}
		byPlace[tile.Row*columns+tile.Column] = cells
	}
	if byPlace == nil {
		return
	}
	for bug := range land.Bugs() {
		if !image.Pt(bug.X, bug.Y).In(part) {
			continue
		}
		if cells := byPlace[bug.Y/wire.Side*columns+bug.X/wire.Side]; cells != nil {
			cells[inTile(bug.X, bug.Y)] |= wire.Bug(Colour(bug.Lineage))
		}
	}
}

func inTile(x, y int) uint { return uint(y)%wire.Side*wire.Side + uint(x)%wire.Side }
