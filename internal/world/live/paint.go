package live

import (
	"image"
	"iter"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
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
func Blank(tiles []tilecodec.Tile) map[tilecodec.Tile]*tilecodec.Cells {
	cells, blank := make([]tilecodec.Cells, len(tiles)), make(map[tilecodec.Tile]*tilecodec.Cells, len(tiles))
	for i, tile := range tiles {
		blank[tile] = &cells[i]
	}
	return blank
}

var grounds = [...]tilecodec.Cell{nature.Tree: tilecodec.Tree, nature.Rock: tilecodec.Rock}

// Paint fills in those cells of the tiles that lie within a part of one map, and leaves the others
// alone. So the paintings of several parts can be joined with a bitwise or.
func Paint(tiles map[tilecodec.Tile]*tilecodec.Cells, mapIndex int, land Land, part image.Rectangle) {
	columns := (part.Max.X + tilecodec.Side - 1) / tilecodec.Side
	var byPlace []*tilecodec.Cells // a bug finds its tile faster here than in a hash table
	for tile, cells := range tiles {
		square := image.Rect(0, 0, tilecodec.Side, tilecodec.Side).Add(image.Pt(tile.Column, tile.Row).Mul(tilecodec.Side)).Intersect(part)
		if tile.Map != mapIndex || square.Empty() {
			continue
		}
		for y := square.Min.Y; y < square.Max.Y; y++ {
			for x := square.Min.X; x < square.Max.X; x++ {
				cells[inTile(x, y)] = grounds[land.At(x, y)]
			}
		}
		if byPlace == nil {
			byPlace = make([]*tilecodec.Cells, columns*(part.Max.Y/tilecodec.Side+1))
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
		if cells := byPlace[bug.Y/tilecodec.Side*columns+bug.X/tilecodec.Side]; cells != nil {
			cells[inTile(bug.X, bug.Y)] |= tilecodec.Bug(Colour(bug.Lineage))
		}
	}
}

func inTile(x, y int) uint { return uint(y)%tilecodec.Side*tilecodec.Side + uint(x)%tilecodec.Side }
