package catan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/catan/internal/hexgrid"
)

// A Board is a [Map] with a tile on every hex. It is immutable. Get one from [ParseBoard] or [Judge.Generate].
type Board struct {
	gameMap  *Map
	tiles    []Tile // one per hex, followed by a desert as a sentinel for the sea
	harbours []Resource
}

// Map returns the board's map.
func (b *Board) Map() *Map { return b.gameMap }

// Tiles returns the tiles row by row, from the top left.
func (b *Board) Tiles() []Tile { return slices.Clone(b.tiles[:b.gameMap.numHexes()]) }

// Harbours returns the harbours in the order in which the map lists them.
func (b *Board) Harbours() []Harbour { return b.gameMap.describeHarbours(b.harbours) }

// String returns the board as text that [ParseBoard] reads.
// It lists the harbours only if they differ from the map's defaults.
func (b *Board) String() string {
	var words []string
	for _, tile := range b.Tiles() {
		words = append(words, tile.String())
	}
	if b.hasCustomHarbours() {
		words = append(words, "harbours:")
		for _, kind := range b.harbours {
			words = append(words, kind.harbourName())
		}
	}
	return strings.Join(words, " ")
}

func (b *Board) hasCustomHarbours() bool { return !slices.Equal(b.harbours, b.gameMap.harbours) }

// Differences compares the board's tiles, numbers and harbours with those that its map comes with.
// It describes each count that differs, as in "ore tiles (4 here, 3 in the box)".
func (b *Board) Differences() (differences []string) {
	compare := func(name string, actual, expected int) {
		if actual != expected {
			differences = append(differences, fmt.Sprintf("%s (%d here, %d in the box)", name, actual, expected))
		}
	}
	pieces := countPieces(b.Tiles())
	for r, count := range pieces.tiles {
		compare(Resource(r).String()+" tiles", count, b.gameMap.pieces.tiles[r])
	}
	for number, count := range pieces.numbers {
		compare(fmt.Sprint("number ", number), count, b.gameMap.pieces.numbers[number])
	}
	mapHarbours := countHarbours(b.gameMap.harbours)
	for r, count := range countHarbours(b.harbours) {
		kind := Resource(r).String()
		if Resource(r) == anyResource {
			kind = "3:1"
		}
		compare(kind+" harbours", count, mapHarbours[r])
	}
	return differences
}

func countHarbours(harbours []Resource) (counts [numTerrains]int) {
	for _, kind := range harbours {
		counts[kind]++
	}
	return counts
}

func allDesert(tiles []Tile) bool { return countPieces(tiles).tiles[Desert] == len(tiles) }

func cornerPips(corner *hexgrid.Corner, tiles []Tile) int {
	return tiles[corner.Hexes[0]].Pips() + tiles[corner.Hexes[1]].Pips() + tiles[corner.Hexes[2]].Pips()
}
