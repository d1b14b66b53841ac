package training

import (
	"encoding/binary"
	"math/bits"

	"github.com/ludoprobe/ludoprobe/lab"
)

// lanes is how many trials are played side by side. Each action waits on the one before, so a lone
// trial would leave most of the processor idle.
const lanes = 16

// A grid holds, for each cell, the view of a bug that stands there. It has a margin for the walls.
const (
	viewBytes = 2
	rowBytes  = (side + 2) * viewBytes
	gridBytes = (side + 2) * rowBytes
)

// corner leads from a bug's place to its cell. A place is where the 3 × 3 block around that cell begins.
const corner = rowBytes + viewBytes

// A heat is a trial for each lane, laid out once for any number of genomes to play.
type heat struct {
	grids [lanes * gridBytes]byte
	turns [mostActions][lanes]uint8
}

// An arena plays heats. Its arrays span every uint16, which spares the loop all checks of bounds.
type arena struct {
	*ground
	// bite has the bits that a meal flips in the views around it: three rows, from the cell to the west.
	bite   [3]uint64
	bare   [gridBytes]byte  // a grid with no food
	script [1 << 16]outcome // by view and turn, what the strategy in play comes to
	grids  [1<<16 + gridBytes]byte
}

func newArena(g *ground) *arena {
	a := &arena{ground: g}
	for cell, offset := range g.sight {
		a.bite[1-offset.Y] |= uint64(foodBit(cell)) << (8 * viewBytes * (1 - offset.X))
	}
	for y := range side {
		for x := range side {
			binary.LittleEndian.PutUint16(a.bare[corner+y*rowBytes+x*viewBytes:], uint16(emptyView(x, y, len(g.sight))))
		}
	}
	return a
}

// lay fills a heat with the trials of a seed, from the given index on.
func (a *arena) lay(h *heat, seed lab.Seed, first int) {
	var fed [side * side]uint32 // a bit for each lane that has food there
	for lane := range lanes {
		t := a.deal(seed.Trial(first + lane))
		copy(a.grids[lane*gridBytes:], a.bare[:])
		for cell, state := range t.cells {
			fed[cell] |= uint32(state) << lane
		}
		for i := range t.turns {
			h.turns[i][lane] = uint8(t.turns[i])
		}
	}
	for cell, left := range fed {
		for place := cell/side*rowBytes + cell%side*viewBytes; left != 0; left &= left - 1 {
			a.flip(uint16(place + bits.TrailingZeros32(left)*gridBytes))
		}
	}
	copy(h.grids[:], a.grids[:])
}

// flip puts down or takes away the food at a place.
func (a *arena) flip(place uint16) {
	xor(a.grids[int(place):], a.bite[0])
	xor(a.grids[int(place)+rowBytes:], a.bite[1])
	xor(a.grids[int(place)+2*rowBytes:], a.bite[2])
}

func xor(views []byte, flipped uint64) {
	binary.LittleEndian.PutUint64(views, binary.LittleEndian.Uint64(views)^flipped)
}

// follow sets the strategy that play uses.
func (a *arena) follow(genes strategy) {
	for i, action := range genes {
		s := &a.situations[i]
		*(*outcomes)(a.script[s.view:]) = s.outcomes[action]
	}
}

// play returns each bug as it is after that many actions.
func (a *arena) play(h *heat, actions int) (bugs [lanes]outcome) {
	copy(a.grids[:], h.grids[:])
	for lane := range bugs {
		bugs[lane] = outcome(lane * gridBytes)
	}
	for i := range actions {
		for ate := a.act(&bugs, &h.turns[i]); ate != 0; ate &= ate - 1 {
			a.flip(bugs[bits.TrailingZeros32(ate)%lanes].place())
		}
	}
	return bugs
}

// act lets each bug act once, and returns a bit for each that ate. It has no branch to guess wrong.
func (a *arena) act(bugs *[lanes]outcome, turns *[lanes]uint8) (ate uint32) {
	for lane := lanes - 1; lane >= 0; lane-- {
		result := a.script[a.viewOf(bugs[lane])|view(turns[lane])]
		bugs[lane] += result
		ate = 2*ate + result.meals()
	}
	return ate
}

func (a *arena) viewOf(bug outcome) view {
	return view(binary.LittleEndian.Uint16(a.grids[int(bug.place())+corner:]))
}

// scores plays the trials from lo up to hi in full, and returns each one's points.
func (a *arena) scores(genes strategy, seed lab.Seed, lo, hi int) []int {
	var h heat
	a.follow(genes)
	points := make([]int, 0, hi-lo+lanes)
	for first := lo; first < hi; first += lanes {
		a.lay(&h, seed, first)
		for _, bug := range a.play(&h, a.actions) {
			points = append(points, bug.points())
		}
	}
	return points[:hi-lo]
}
