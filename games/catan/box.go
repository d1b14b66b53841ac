package catan

import (
	"math/bits"
	"math/rand/v2"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A box counts pieces.
type box struct {
	tiles   [terrains]int
	numbers [mostNumber + 1]int
}

func boxOf(tiles []Tile) (b box) {
	for _, tile := range tiles {
		b.tiles[tile.Resource]++
		b.numbers[tile.Number]++
	}
	b.numbers[0] = 0
	return b
}

func (b box) tilesByName() map[string]int {
	byName := map[string]int{}
	for r, count := range b.tiles {
		byName[Resource(r).String()] = count
	}
	return byName
}

// spellOut appends each index as often as it is counted.
func spellOut[T ~uint8 | int](pieces []T, counts []int) []T {
	for piece, count := range counts {
		for range count {
			pieces = append(pieces, T(piece))
		}
	}
	return pieces
}

// A shuffler deals boards from a box, with no regard to any rule.
type shuffler struct {
	box       box
	random    *rand.Rand
	resources []Resource
	numbers   []uint8
	tiles     []Tile
}

func newShuffler(b box) *shuffler { return &shuffler{box: b, tiles: make([]Tile, sum(b.tiles[:])+1)} }

// start puts the pieces back in order, so that the deals that follow depend on the seed alone.
func (s *shuffler) start(seed lab.Seed) {
	s.random = seed.Rand()
	s.resources, s.numbers = spellOut(s.resources[:0], s.box.tiles[:]), spellOut(s.numbers[:0], s.box.numbers[:])
}

// deal returns a board's tiles and then the sea. They last until the next deal.
func (s *shuffler) deal() []Tile {
	shuffle(s.random, s.resources)
	shuffle(s.random, s.numbers)
	numbers := s.numbers
	for h, resource := range s.resources {
		s.tiles[h] = Tile{Resource: resource}
		if resource != Desert {
			s.tiles[h].Number, numbers = numbers[0], numbers[1:]
		}
	}
	return s.tiles
}

// shuffle is Fisher and Yates's, with four places drawn from each random word. On the largest map
// that favours some draws by under one part in 10⁸.
func shuffle[T any](random *rand.Rand, items []T) {
	for n := len(items); n > 1; {
		word := random.Uint64()
		for last := max(n-4, 1); n > last; n-- {
			var i uint64
			i, word = bits.Mul64(word, uint64(n))
			items[n-1], items[i] = items[i], items[n-1]
		}
	}
}
