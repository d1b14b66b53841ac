package catan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/catan/internal/hexgrid"
)

// A Board is a Map with its tiles laid. It never changes. Get one from ParseBoard or a Judge.
type Board struct {
	on       *Map
	tiles    []Tile // and one more for the sea, which counts as a desert
	harbours []Resource
}

// Map returns the map that the board is laid on.
func (b *Board) Map() *Map { return b.on }

// Tiles returns the tiles row by row, from the top left.
func (b *Board) Tiles() []Tile { return slices.Clone(b.tiles[:b.on.hexes()]) }

// Harbours returns the harbours in the map's order.
func (b *Board) Harbours() []Harbour { return b.on.describe(b.harbours) }

// A Point is a place on a board. X runs right in halves of a hex's width,
// and Y runs down in quarters of its height, so every centre and corner is whole.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Places returns the centre of each hex, and of the hex of sea that each harbour lies in.
func (m *Map) Places() (hexes, harbours []Point) {
	for _, hex := range m.grid.Hexes {
		hexes = append(hexes, Point(hex.At))
	}
	for _, d := range m.docks {
		harbours = append(harbours, Point(m.water(d)))
	}
	return hexes, harbours
}

// String returns the board's text, which ParseBoard reads. It names the harbours only if they are not the map's own.
func (b *Board) String() string {
	var words []string
	for _, tile := range b.Tiles() {
		words = append(words, tile.String())
	}
	if b.harboursMoved() {
		words = append(words, "harbours:")
		for _, kind := range b.harbours {
			words = append(words, kind.harbourName())
		}
	}
	return strings.Join(words, " ")
}

func (b *Board) harboursMoved() bool { return !slices.Equal(b.harbours, b.on.harbours) }

// Differences names each way in which the board's pieces are not those of its map's box.
func (b *Board) Differences() (differences []string) {
	compare := func(have, boxed []int, name func(int) string) {
		for i := range have {
			if have[i] != boxed[i] {
				differences = append(differences, fmt.Sprintf("%s (%d here, %d in the box)", name(i), have[i], boxed[i]))
			}
		}
	}
	laid := boxOf(b.Tiles())
	compare(laid.tiles[:], b.on.box.tiles[:], func(r int) string { return Resource(r).String() + " tiles" })
	compare(laid.numbers[:], b.on.box.numbers[:], func(n int) string { return fmt.Sprint("number ", n) })
	compare(countKinds(b.harbours), countKinds(b.on.harbours), func(r int) string {
		if Resource(r) == anyResource {
			return "3:1 harbours"
		}
		return Resource(r).String() + " harbours"
	})
	return differences
}

func countKinds(harbours []Resource) []int {
	counts := make([]int, terrains)
	for _, kind := range harbours {
		counts[kind]++
	}
	return counts
}

func pipsAt(corner *hexgrid.Corner, tiles []Tile) int {
	return tiles[corner.Hexes[0]].Pips() + tiles[corner.Hexes[1]].Pips() + tiles[corner.Hexes[2]].Pips()
}
