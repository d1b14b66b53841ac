package nature

import (
	"strings"

	"github.com/ludoprobe/ludoprobe/games/nature/life"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Map is a torus of rocks, trees and bugs. Cell (0, 0) is in the north-west.
type Map struct {
	plan   MapPlan
	world  *World
	seed   lab.Seed
	window window // the rows in memory: all of them, unless the world is split into zones

	rocks []uint64 // rows in the form of life.Grid.AppendRow
	trees *life.Grid
	bugs  []bug // their order never affects a result

	tally       Tally
	history     []Census
	extinctions []int

	// The remaining fields are caches and scratch space, and are not stored.
	cells        []cell
	treesInCells []uint64 // the hasTree bits of cells, packed like rocks
	intents      []intent // one for each bug
	groupBuffer  []bug    // scratch space for groupBugsByRow
}

// A cell is a set of flags: what is in one place and, during a tick, which bugs claim it.
type cell uint8

const (
	hasTree cell = 1 << iota
	hasRock
	hasBug
	chosenAsMate // its bug is wanted as a mate
	// A bug that steps or breeds into a cell sets the bit firstClaimBit<<direction.
	firstClaimBit
	claimBits = 15 * firstClaimBit

	blocked = hasRock | hasBug
)

func newMap(w *World, plan MapPlan, rows window) (*Map, error) {
	trees, err := life.NewGrid(plan.Width, max(1, rows.Rows), w.plan.Rule)
	if err != nil {
		return nil, err
	}
	words := plan.rowWords() * rows.Rows
	return &Map{
		plan: plan, world: w, window: rows, seed: w.plan.Seed.Stream(strings.ToLower(plan.Name)), trees: trees,
		rocks: make([]uint64, words), treesInCells: make([]uint64, words),
		cells: make([]cell, plan.Width*rows.Rows),
	}, nil
}

func (m MapPlan) rowWords() int { return (m.Width + 63) / 64 }

// Plan returns the map's name, size and settings.
func (m *Map) Plan() MapPlan { return m.plan }

// Ground is what a cell has, besides any bug.
type Ground uint8

// The kinds of ground.
const (
	Bare Ground = iota
	Tree
	Rock
)

// At returns the ground of a cell. Coordinates beyond an edge wrap round.
func (m *Map) At(x, y int) Ground {
	switch y = m.localRow(y); {
	case !m.ownsRow(y):
		return Bare
	case m.cells[m.index(x, y)]&hasRock != 0:
		return Rock
	case m.trees.Alive(x, y):
		return Tree
	}
	return Bare
}

// index returns the index in cells of column x and local row y. Both wrap round.
func (m *Map) index(x, y int) int {
	return wrap(y, m.window.Rows)*m.plan.Width + wrap(x, m.plan.Width)
}

// A position is a cell's x and y.
type position struct{ x, y uint16 }

func (m *Map) indexOf(p position) int { return int(p.y)*m.plan.Width + int(p.x) }
func (m *Map) positionOf(at int) position {
	return position{uint16(at % m.plan.Width), uint16(at / m.plan.Width)}
}

func wrap(i, size int) int {
	if uint(i) < uint(size) {
		return i
	}
	return (i%size + size) % size
}

// tickSeed returns this tick's seed for one purpose. The random number for a cell is seed.Trial(globalIndex).
func (m *Map) tickSeed(purpose string) lab.Seed {
	return m.seed.Stream(purpose).Trial(m.world.tick)
}

// withProbability returns true with the given probability. It uses the upper 53 bits of the random number.
func withProbability(draw lab.Seed, chance float64) bool {
	return float64(int64(draw>>11)) < chance*(1<<53)
}

// pickIndex returns a number from 0 to n-1. It uses the lower 32 bits of the random number.
func pickIndex(draw lab.Seed, n int) int {
	return int(uint64(uint32(draw)) * uint64(n) >> 32)
}
