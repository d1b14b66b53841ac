package kernel

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

const (
	lanes     = 4               // cells in a run
	blockRuns = 32              // runs that are woken at once
	margin    = rules.Catapults // rows of ghosts above and below the map
)

// A board is all that the assembly reads and writes.
//
// Each row of runs has a ghost run at either end, and there are ghost rows above and below. Ghosts
// repeat the far side of the torus, so that a neighbour is always at a fixed offset. A cell's index
// is its run's times four, plus its lane.
type board struct {
	width, height int

	stride int // runs in a row, with its ghosts
	origin int // the first run of the first row; a multiple of blockRuns
	blocks int // from the origin on, that hold cells of the map
	reach  int // the farthest that any tribe can hit

	// By cell.
	push, nextPush []float64
	owner          []int16

	// By run.
	runs []run
	news []uint8 // two bits a lane: the cell has changed; it is hungry, and needs feeding to reach its cap

	ears      []ears                // by block
	villagers [][lanes]rules.Census // by tribe + 1; a total for each lane keeps the additions apart

	awake   []int32               // the runs to step this week
	changes [][lanes]rules.Census // in the villagers of each of those
	alarms  []int32               // a run times 16, plus the mask of its cells that may change hands
}

// A run is four cells in a row. It fills four cache lines.
type run struct {
	population, growthRate, pushRate, cap [lanes]float64 // a pushRate of −0 marks an empty cell

	weights weights
}

// weights[feeding] is 1 for each neighbour that feeds a cell; weights[d] is the power of each enemy at distance d.
type weights [1 + rules.Catapults][lanes][rules.Directions]weight

// ears say which cells of nearby runs have a weight on each run of a block. They have two bits
// for each lane of the other run: that cell is an enemy; it is a feeder.
type ears struct {
	own        [blockRuns]uint8
	west, east [blockRuns]uint8
	north      [rules.Catapults][blockRuns]uint8
	south      [rules.Catapults][blockRuns]uint8
}

// resize empties the board for a new game, and keeps its memory where it can.
func (b *board) resize(width, height, tribes int) {
	b.width, b.height = width, height
	b.stride = ceilDiv(width, lanes) + 2
	b.origin = ceilDiv(margin*b.stride+1, blockRuns) * blockRuns
	b.blocks = ceilDiv(height*b.stride, blockRuns)
	b.reach = rules.Melee

	runs := 2*b.origin + b.blocks*blockRuns
	b.push, b.nextPush = zeroed(b.push, runs*lanes), zeroed(b.nextPush, runs*lanes)
	b.owner = filled(b.owner, runs*lanes, rules.Nobody)
	b.runs = zeroed(b.runs, runs)
	b.news = zeroed(b.news, runs)
	b.ears = zeroed(b.ears, runs/blockRuns)
	b.villagers = zeroed(b.villagers, tribes+1)
	b.awake, b.changes, b.alarms = zeroed(b.awake, runs), zeroed(b.changes, runs), zeroed(b.alarms, runs)
}

// at returns the index of a cell, or of a ghost if x or y is off the map.
func (b *board) at(x, y int) int {
	return (b.origin+y*b.stride+1)*lanes + x
}

// laneBit is the lower of a lane's two bits, in news or an ear.
func laneBit(lane int) uint8 { return 1 << (2 * lane & 7) }

// changedBits are every lane's lower bit, for eight runs.
const changedBits = 0x5555555555555555

// split returns a cell's run and lane.
func split(cell int) (run, lane int) {
	return cell >> 2, cell & (lanes - 1)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func zeroed[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}

func filled[T any](old []T, n int, value T) []T {
	s := slices.Grow(old[:0], n)[:n]
	for i := range s {
		s[i] = value
	}
	return s
}
