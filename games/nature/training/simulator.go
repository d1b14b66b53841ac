package training

import (
	"encoding/binary"
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// lanes is how many trials are played side by side. Each action waits on the one before, so a lone
// trial would leave most of the processor idle.
const lanes = 16

// A grid holds, for each cell, the view of a bug that stands there. It has a margin for the walls.
const (
	viewBytes = 2
	rowBytes  = (gridSide + 2) * viewBytes
	gridBytes = (gridSide + 2) * rowBytes
)

// centreOffset leads from a bug's place to its cell. A place is where the 3 × 3 block around that cell begins.
const centreOffset = rowBytes + viewBytes

// A trialBatch is a trial for each lane, laid out once for any number of genomes to play.
type trialBatch struct {
	grids       [lanes * gridBytes]byte
	randomMoves [maxActions][lanes]uint8
}

// An simulator plays heats. Its arrays span every uint16, which spares the loop all checks of bounds.
type simulator struct {
	*ground
	// foodMasks has the bits that a meal flips in the views around it: three rows, from the cell to the west.
	foodMasks    [3]uint64
	emptyGrid    [gridBytes]byte  // a grid with no food
	outcomeTable [1 << 16]outcome // by view and turn, what the strategy in play comes to
	grids        [1<<16 + gridBytes]byte
}

func newSimulator(g *ground) *simulator {
	a := &simulator{ground: g}
	for cell, offset := range g.sight {
		a.foodMasks[1-offset.Y] |= uint64(foodBit(cell)) << (8 * viewBytes * (1 - offset.X))
	}
	for y := range gridSide {
		for x := range gridSide {
			binary.LittleEndian.PutUint16(a.emptyGrid[centreOffset+y*rowBytes+x*viewBytes:], uint16(emptyView(x, y, len(g.sight))))
		}
	}
	return a
}

// prepare fills a heat with the trials of a seed, from the given index on.
func (a *simulator) prepare(h *trialBatch, seed lab.Seed, first int) {
	var fed [gridSide * gridSide]uint32 // a bit for each lane that has food there
	for lane := range lanes {
		t := a.newTrial(seed.Trial(first + lane))
		copy(a.grids[lane*gridBytes:], a.emptyGrid[:])
		for cell, state := range t.cells {
			fed[cell] |= uint32(state) << lane
		}
		for i := range t.randomMoves {
			h.randomMoves[i][lane] = uint8(t.randomMoves[i])
		}
	}
	for cell, left := range fed {
		for offset := cell/gridSide*rowBytes + cell%gridSide*viewBytes; left != 0; left &= left - 1 {
			a.toggleFood(uint16(offset + bits.TrailingZeros32(left)*gridBytes))
		}
	}
	copy(h.grids[:], a.grids[:])
}

// toggleFood puts down or takes away the food at a place.
func (a *simulator) toggleFood(offset uint16) {
	xor(a.grids[int(offset):], a.foodMasks[0])
	xor(a.grids[int(offset)+rowBytes:], a.foodMasks[1])
	xor(a.grids[int(offset)+2*rowBytes:], a.foodMasks[2])
}

func xor(views []byte, flipped uint64) {
	binary.LittleEndian.PutUint64(views, binary.LittleEndian.Uint64(views)^flipped)
}

// setStrategy sets the strategy that play uses.
func (a *simulator) setStrategy(genes strategy) {
	for i, action := range genes {
		s := &a.situations[i]
		*(*outcomes)(a.outcomeTable[s.view:]) = s.outcomes[action]
	}
}

// play returns each bug as it is after that many actions.
func (a *simulator) play(h *trialBatch, actions int) (bugs [lanes]outcome) {
	copy(a.grids[:], h.grids[:])
	for lane := range bugs {
		bugs[lane] = outcome(lane * gridBytes)
	}
	for i := range actions {
		for ate := a.act(&bugs, &h.randomMoves[i]); ate != 0; ate &= ate - 1 {
			a.toggleFood(bugs[bits.TrailingZeros32(ate)%lanes].offset())
		}
	}
	return bugs
}

// act lets each bug act once, and returns a bit for each that ate. It has no branch to guess wrong.
func (a *simulator) act(bugs *[lanes]outcome, randomMoves *[lanes]uint8) (ate uint32) {
	for lane := lanes - 1; lane >= 0; lane-- {
		result := a.outcomeTable[a.viewOf(bugs[lane])|view(randomMoves[lane])]
		bugs[lane] += result
		ate = 2*ate + result.meals()
	}
	return ate
}

func (a *simulator) viewOf(bug outcome) view {
	return view(binary.LittleEndian.Uint16(a.grids[int(bug.offset())+centreOffset:]))
}

// scores plays the trials from lo up to hi in full, and returns each one's points.
func (a *simulator) scores(genes strategy, seed lab.Seed, lo, hi int) []int {
	var h trialBatch
	a.setStrategy(genes)
	points := make([]int, 0, hi-lo+lanes)
	for first := lo; first < hi; first += lanes {
		a.prepare(&h, seed, first)
		for _, bug := range a.play(&h, a.actions) {
			points = append(points, bug.points())
		}
	}
	return points[:hi-lo]
}

// An outcome is what an action does, packed so that one addition applies it: points in the upper
// half, and a step in the lower. A sum of outcomes is a bug's whole state, its score and its place.
type outcome int64

// outcomes has one for each direction that a random move could take.
type outcomes [len(moves)]outcome

func fixedOutcome(o outcome) outcomes { return outcomes{o, o, o, o} }

func pointsOutcome(points int) outcome       { return outcome(points) << 32 }
func moveOutcome(move genome.Offset) outcome { return outcome(move.Y*rowBytes + move.X*viewBytes) }

func (o outcome) offset() uint16 { return uint16(o) }
func (o outcome) points() int    { return int(o >> 32) }

// meals is 1 for an action that ate food, and 0 for any other.
func (o outcome) meals() uint32 {
	if o == pointsOutcome(mealPoints) {
		return 1
	}
	return 0
}

// isWasted reports whether an action leaves the bug and the food as they were.
func (o outcome) isWasted() bool { return o.offset() == 0 && o.meals() == 0 }
