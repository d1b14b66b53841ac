package kernel

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

const (
	lanes       = 4               // cells in a group
	blockGroups = 32              // groups in a block, which findActive tests with one vector
	ghostDepth  = rules.Catapults // ghost cells beyond each edge of the map
)

// A board holds all the data that the assembly reads and writes.
// The generator finds its fields, and those of group and dependencies, by name.
//
// The map is surrounded by ghost cells: a group at each end of every row, and ghostDepth rows above and
// below. A ghost is a copy of the cell at the opposite edge of the torus, so a neighbour is always at a
// fixed offset. A cell's index is its group's index times four, plus its lane.
type board struct {
	width, height int

	stride int // groups in a row, including its ghosts
	origin int // the index of the first group of row 0; a multiple of blockGroups
	blocks int // how many blocks hold cells of the map, counting from origin
	reach  int // the greatest distance at which any tribe does damage

	// Indexed by cell.
	push, nextPush []float64 // double-buffered: this week's and next week's
	owner          []int16

	// Indexed by group.
	groups []group
	// flags has two bits for each lane. The low bit means that the cell changed.
	// The high bit means that growth alone leaves it below its cap, so that support matters to it.
	flags []uint8

	dependencies []dependencies // indexed by block
	// villagers is indexed by tribe + 1, so that Nobody has a slot too.
	// Each lane has its own total, so that a group's four additions are independent.
	villagers [][lanes]rules.VillagerCount

	// Scratch space for one week.
	active         []int32                      // the groups to step
	villagerDeltas [][lanes]rules.VillagerCount // the change in villagers of each active group
	events         []int32                      // group index << 4 | a mask of the lanes that may change owner
}

// A group is four adjacent cells of a row. It fills four cache lines.
type group struct {
	population [lanes]float64
	growthRate [lanes]float64
	pushRate   [lanes]float64 // −0 marks an empty cell
	cap        [lanes]float64

	weights weights
}

// weights are a group's stencil, indexed by kind, lane and direction.
// weights[support] is 1 for each adjacent cell whose push is added to the cell.
// weights[d], for d from 1 to 3, is the power of each enemy at distance d.
type weights [1 + rules.Catapults][lanes][rules.Directions]weight

// dependencies says which nearby cells affect each group of a block. Each byte is a mask for the flags of
// one nearby group, with two bits for each of that group's lanes. The low bit means that the cell is an
// attacker, and the high bit that it is a supporter.
type dependencies struct {
	own        [blockGroups]uint8
	west, east [blockGroups]uint8
	north      [rules.Catapults][blockGroups]uint8 // indexed by distance − 1
	south      [rules.Catapults][blockGroups]uint8
}

// reset clears the board for a new game, reusing its memory where it can.
func (b *board) reset(width, height, tribes int) {
	b.width, b.height = width, height
	b.stride = ceilDiv(width, lanes) + 2
	b.origin = ceilDiv(ghostDepth*b.stride+1, blockGroups) * blockGroups
	b.blocks = ceilDiv(height*b.stride, blockGroups)
	b.reach = rules.Melee

	groups := 2*b.origin + b.blocks*blockGroups
	b.push = zeroed(b.push, groups*lanes)
	b.nextPush = zeroed(b.nextPush, groups*lanes)
	b.owner = filled(b.owner, groups*lanes, rules.Nobody)
	b.groups = zeroed(b.groups, groups)
	b.flags = zeroed(b.flags, groups)
	b.dependencies = zeroed(b.dependencies, groups/blockGroups)
	b.villagers = zeroed(b.villagers, tribes+1)
	b.active = zeroed(b.active, groups)
	b.villagerDeltas = zeroed(b.villagerDeltas, groups)
	b.events = zeroed(b.events, groups)
}

// index returns the index of the cell at (x, y), or of a ghost if that is outside the map.
func (b *board) index(x, y int) int {
	return (b.origin+y*b.stride+1)*lanes + x
}

// laneBit returns the lower of a lane's two bits in a byte of flags or dependencies.
func laneBit(lane int) uint8 { return 1 << (2 * lane & 7) }

// changedBits selects every lane's "changed" bit in the flags of eight groups.
const changedBits = 0x5555555555555555

// groupAndLane splits a cell's index.
func groupAndLane(cell int) (group, lane int) {
	return cell >> 2, cell & (lanes - 1)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// zeroed returns n zero values, in old's memory if they fit.
func zeroed[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}

// filled returns n copies of value, in old's memory if they fit.
func filled[T any](old []T, n int, value T) []T {
	s := slices.Grow(old[:0], n)[:n]
	for i := range s {
		s[i] = value
	}
	return s
}
