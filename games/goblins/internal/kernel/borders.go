package kernel

import (
	"math"
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

// trace is the population that an empty cell is stepped with. The assembly rounds a founding
// differently from the rules; this head start is far more than the difference, so none is missed.
const trace = rules.Tolerance / 2

// upset is how many times the claimant's push all four pushes must be before another tribe can win
// an empty cell. It must outdo the claimant and then survive its melee, so this is 3, less a margin.
const upset = 2.999

// A takeover is a cell changing hands at the week's end.
type takeover struct {
	cell, owner int
	population  float64
}

// judge applies the full rules to the cells that raised an alarm. No cell changes hands
// until all are judged, since each must see the map as it was at the week's start.
func (w *World) judge(alarms []int32) {
	w.takeovers = w.takeovers[:0]
	for _, alarm := range alarms {
		for mask := uint(alarm) & 0x0F; mask != 0; mask &= mask - 1 {
			cell := int(alarm>>4)*lanes + bits.TrailingZeros(mask)
			if w.owner[cell] == rules.Nobody {
				w.contest(cell)
			} else {
				w.takeovers = append(w.takeovers, takeover{cell: cell, owner: rules.Nobody})
			}
		}
	}
}

// contest settles who founds a colony on an empty cell. If none lasts the week,
// the cell is wired for the strongest, so that the same pushes raise no second alarm.
func (w *World) contest(cell int) {
	var ring rules.Ring
	w.look(&ring, cell, 1)
	founder, rival, lead := ring.Contest()

	// Four pushes are less than one village's budget, so the cap cannot bind.
	lost := ring.Hits(founder, rules.Melee, w.tribes)
	for distance := rules.Archers; distance <= w.reach; distance++ {
		w.look(&ring, cell, distance)
		lost += ring.Hits(founder, distance, w.tribes)
	}
	if lead-lost > rules.Tolerance {
		w.takeovers = append(w.takeovers, takeover{cell, founder, lead - lost})
		return
	}
	r, lane := split(cell)
	w.runs[r].population[lane] = trace
	w.claim(cell, founder, rival)
}

func (w *World) look(ring *rules.Ring, cell, distance int) {
	for direction := range ring {
		from := w.neighbour(cell, direction, distance)
		ring[direction] = rules.Pusher{Owner: int(w.owner[from]), Push: w.push[from]}
	}
}

func (w *World) moveBorders() {
	for _, t := range w.takeovers {
		if t.owner == rules.Nobody {
			w.raze(t.cell)
		} else {
			w.found(t.cell, t.owner, t.population)
		}
	}
}

// found gives an empty cell to a tribe.
func (w *World) found(cell, tribe int, population float64) {
	realm := &w.realms[tribe]
	w.plots[cell].slot = int32(len(realm.cells))
	realm.cells = append(realm.cells, int32(cell))

	r, lane := split(cell)
	w.owner[cell] = int16(tribe)
	w.runs[r].population[lane] = population
	w.villagers[tribe+1][lane] += rules.Count(population)
	w.setRates(cell, ratesOf(&w.tribes[tribe]))
	w.claim(cell, tribe, rules.Nobody)
	w.aim(cell)
}

// raze takes a dead cell from its tribe. Its wiring can stay: it has no push,
// and its last owner is as good a claimant as any.
func (w *World) raze(cell int) {
	realm := &w.realms[w.owner[cell]]
	slot, last := w.plots[cell].slot, realm.cells[len(realm.cells)-1]
	realm.cells[slot], w.plots[last].slot = last, slot
	realm.cells = realm.cells[:len(realm.cells)-1]
	w.vacate(cell)
	w.announce(cell)
}

func (w *World) vacate(cell int) {
	r, lane := split(cell)
	w.owner[cell] = rules.Nobody
	run := &w.runs[r]
	run.population[lane], run.growthRate[lane], run.pushRate[lane], run.cap[lane] = trace, 0, math.Copysign(0, -1), math.Inf(1)
}
