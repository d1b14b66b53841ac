package kernel

import (
	"math"
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

// emptyPopulation is the population with which an empty cell is stepped. The vector code rounds a new
// colony's size differently from the rules. This bias is far larger than that error, so no colony is missed.
const emptyPopulation = rules.Tolerance / 2

// rivalRatio detects when a tribe other than the assumed owner might win an empty cell: the sum of all four
// pushes must be this many times the assumed owner's. Such a tribe must first exceed the assumed owner's
// push and then survive its melee, so the ratio is 3, less a margin for rounding.
const rivalRatio = 2.999

// An ownerChange is a cell that gets a new owner, or rules.Nobody, at the end of the week.
type ownerChange struct {
	cell, owner int
	population  float64
}

// resolveEvents applies the full rules to the cells that step reported, and fills in w.ownerChanges.
// No owner changes yet, because every cell must see the map as it was at the start of the week.
func (w *World) resolveEvents(events []int32) {
	w.ownerChanges = w.ownerChanges[:0]
	for _, event := range events {
		for mask := uint(event) & 0x0F; mask != 0; mask &= mask - 1 {
			cell := int(event>>4)*lanes + bits.TrailingZeros(mask)
			if w.owner[cell] == rules.Nobody {
				w.resolveEmptyCell(cell)
			} else {
				w.ownerChanges = append(w.ownerChanges, ownerChange{cell: cell, owner: rules.Nobody})
			}
		}
	}
}

// resolveEmptyCell decides who founds a colony on an empty cell. If no colony survives the week,
// the strongest tribe becomes the cell's assumed owner, so that the same pushes do not cause another event.
func (w *World) resolveEmptyCell(cell int) {
	var ring rules.Ring
	w.fillRing(&ring, cell, 1)
	founder, runnerUp, lead := ring.Strongest()

	// Four pushes add up to no more than one village's budget, so the new colony cannot exceed the cap.
	damage := ring.Damage(founder, rules.Melee, w.tribes)
	for distance := rules.Archers; distance <= w.reach; distance++ {
		w.fillRing(&ring, cell, distance)
		damage += ring.Damage(founder, distance, w.tribes)
	}
	if population := lead - damage; population > rules.Tolerance {
		w.ownerChanges = append(w.ownerChanges, ownerChange{cell: cell, owner: founder, population: population})
		return
	}
	g, lane := groupAndLane(cell)
	w.groups[g].population[lane] = emptyPopulation
	w.setAssumedOwner(cell, founder, runnerUp)
}

func (w *World) fillRing(ring *rules.Ring, cell, distance int) {
	for direction := range ring {
		from := w.neighbour(cell, direction, distance)
		ring[direction] = rules.Neighbour{Owner: int(w.owner[from]), Push: w.push[from]}
	}
}

func (w *World) applyOwnerChanges() {
	for _, change := range w.ownerChanges {
		if change.owner == rules.Nobody {
			w.removeCell(change.cell)
		} else {
			w.addCell(change.cell, change.owner, change.population)
		}
	}
}

// addCell gives an empty cell to a tribe.
func (w *World) addCell(cell, tribe int, population float64) {
	state := &w.tribeStates[tribe]
	w.cells[cell].slot = int32(len(state.cells))
	state.cells = append(state.cells, int32(cell))

	g, lane := groupAndLane(cell)
	w.owner[cell] = int16(tribe)
	w.groups[g].population[lane] = population
	w.villagers[tribe+1][lane] += rules.CountVillagers(population)
	w.setRates(cell, ratesOf(&w.tribes[tribe]))
	w.setAssumedOwner(cell, tribe, rules.Nobody)
	w.updateOutgoingWeights(cell)
}

// removeCell takes a dead cell from its tribe. No weight needs to change: the cell has no push,
// and its last owner is as good an assumed owner as any.
func (w *World) removeCell(cell int) {
	// Move the tribe's last cell into the freed slot.
	state := &w.tribeStates[w.owner[cell]]
	slot := w.cells[cell].slot
	last := state.cells[len(state.cells)-1]
	state.cells[slot] = last
	w.cells[last].slot = slot
	state.cells = state.cells[:len(state.cells)-1]

	w.setEmpty(cell)
	w.markChanged(cell)
}

func (w *World) setEmpty(cell int) {
	w.owner[cell] = rules.Nobody
	g, lane := groupAndLane(cell)
	group := &w.groups[g]
	group.population[lane] = emptyPopulation
	group.growthRate[lane] = 0
	group.pushRate[lane] = math.Copysign(0, -1)
	group.cap[lane] = math.Inf(1)
}
