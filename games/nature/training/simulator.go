package training

import (
	"encoding/binary"
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// lanes is how many trials are interleaved. Each action depends on the previous one, so a single trial would leave
// most of the processor's execution units idle.
const lanes = 16

// A grid stores, for each cell, the precomputed view of a bug that stands there. It has a border of one cell.
const (
	viewBytes = 2
	rowBytes  = (gridSide + 2) * viewBytes
	gridBytes = (gridSide + 2) * rowBytes
)

// A bug's position is stored as the byte offset of the 3 × 3 block around it. centreOffset is the distance from there
// to the bug's own cell.
const centreOffset = rowBytes + viewBytes

// A trialBatch holds one trial for each lane. It is prepared once, and then played by any number of genomes.
type trialBatch struct {
	grids       [lanes * gridBytes]byte
	randomMoves [maxActions][lanes]uint8
}

// A simulator plays batches of trials. Its arrays can be indexed by any uint16, so the inner loop has no bounds
// checks.
type simulator struct {
	*ground
	// foodMasks are the bits to flip in the views of a 3 × 3 block when its centre gains or loses food, row by row.
	foodMasks    [3]uint64
	emptyGrid    [gridBytes]byte  // a grid with no food
	outcomeTable [1 << 16]outcome // the current strategy's outcome, by view and random direction
	grids        [1<<16 + gridBytes]byte
}

func newSimulator(g *ground) *simulator {
	sim := &simulator{ground: g}
	for cell, offset := range g.sight {
		sim.foodMasks[1-offset.Y] |= uint64(foodBit(cell)) << (8 * viewBytes * (1 - offset.X))
	}
	for y := range gridSide {
		for x := range gridSide {
			at := centreOffset + y*rowBytes + x*viewBytes
			binary.LittleEndian.PutUint16(sim.emptyGrid[at:], uint16(emptyView(x, y, len(g.sight))))
		}
	}
	return sim
}

// prepare fills a batch with the trials of a seed, starting at trial number first.
func (sim *simulator) prepare(batch *trialBatch, seed lab.Seed, first int) {
	var foodLanes [gridSide * gridSide]uint32 // a bit for each lane that has food there
	for lane := range lanes {
		t := sim.newTrial(seed.Trial(first + lane))
		copy(sim.grids[lane*gridBytes:], sim.emptyGrid[:])
		for cell, state := range t.cells {
			foodLanes[cell] |= uint32(state) << lane
		}
		for i := range t.randomMoves {
			batch.randomMoves[i][lane] = uint8(t.randomMoves[i])
		}
	}
	for cell, left := range foodLanes {
		for offset := cell/gridSide*rowBytes + cell%gridSide*viewBytes; left != 0; left &= left - 1 {
			sim.toggleFood(uint16(offset + bits.TrailingZeros32(left)*gridBytes))
		}
	}
	copy(batch.grids[:], sim.grids[:])
}

// toggleFood adds or removes the food at a position.
func (sim *simulator) toggleFood(offset uint16) {
	xor(sim.grids[int(offset):], sim.foodMasks[0])
	xor(sim.grids[int(offset)+rowBytes:], sim.foodMasks[1])
	xor(sim.grids[int(offset)+2*rowBytes:], sim.foodMasks[2])
}

func xor(views []byte, flipped uint64) {
	binary.LittleEndian.PutUint64(views, binary.LittleEndian.Uint64(views)^flipped)
}

// setStrategy sets the strategy that play uses.
func (sim *simulator) setStrategy(genes strategy) {
	for i, action := range genes {
		s := &sim.situations[i]
		*(*outcomes)(sim.outcomeTable[s.view:]) = s.outcomes[action]
	}
}

// play runs the batch for the given number of actions, and returns each bug's final state.
func (sim *simulator) play(batch *trialBatch, actions int) (bugs [lanes]outcome) {
	copy(sim.grids[:], batch.grids[:])
	for lane := range bugs {
		bugs[lane] = outcome(lane * gridBytes)
	}
	for i := range actions {
		for ate := sim.act(&bugs, &batch.randomMoves[i]); ate != 0; ate &= ate - 1 {
			sim.toggleFood(bugs[bits.TrailingZeros32(ate)%lanes].offset())
		}
	}
	return bugs
}

// act lets each bug act once, and returns a bit mask of the bugs that ate. It is branch-free.
func (sim *simulator) act(bugs *[lanes]outcome, randomMoves *[lanes]uint8) (ate uint32) {
	for lane := lanes - 1; lane >= 0; lane-- {
		result := sim.outcomeTable[sim.viewOf(bugs[lane])|view(randomMoves[lane])]
		bugs[lane] += result
		ate = 2*ate + result.meals()
	}
	return ate
}

func (sim *simulator) viewOf(bug outcome) view {
	return view(binary.LittleEndian.Uint16(sim.grids[int(bug.offset())+centreOffset:]))
}

// scores plays trials lo to hi-1 at their full length, and returns the points of each.
func (sim *simulator) scores(genes strategy, seed lab.Seed, lo, hi int) []int {
	var batch trialBatch
	sim.setStrategy(genes)
	points := make([]int, 0, hi-lo+lanes)
	for first := lo; first < hi; first += lanes {
		sim.prepare(&batch, seed, first)
		for _, bug := range sim.play(&batch, sim.actions) {
			points = append(points, bug.points())
		}
	}
	return points[:hi-lo]
}

// An outcome is the effect of an action, packed so that one addition applies it: the upper half is the points, and
// the lower half is the change of position. So a sum of outcomes is a bug's whole state: its score and position.
type outcome int64

// outcomes holds one outcome for each direction that a random move could take.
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
