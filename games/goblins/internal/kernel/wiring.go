package kernel

import (
	"math"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

// A weight is the top 16 bits of a float64, which hold every whole number up to 32.
type weight uint16

func weightOf(n int) weight { return weight(math.Float64bits(float64(n)) >> 48) }

func (w weight) value() float64 { return math.Float64frombits(uint64(w) << 48) }

// feeding is the kind of weight that is added to a cell. The other kinds are distances, and are taken from it.
const feeding = 0

// An arsenal is a tribe's weights on its enemies, by distance.
// In place of feeding it has its melee on a cell that it is the runner-up for: a colony is
// only as large as its lead, so there its push counts once more.
type arsenal [1 + rules.Catapults]weight

func arsenalOf(t *rules.Tribe) (a arsenal) {
	a[feeding] = weightOf(t.Power(rules.Melee) + 1)
	for distance := rules.Melee; distance <= rules.Catapults; distance++ {
		a[distance] = weightOf(t.Power(distance))
	}
	return a
}

// claim wires a cell as the claimant's. The rival is the runner-up for an empty cell.
func (w *World) claim(cell, claimant, rival int) {
	p := &w.plots[cell]
	if int(p.claimant) == claimant && int(p.rival) == rival {
		return
	}
	p.claimant, p.rival = int16(claimant), int16(rival)
	for direction := range rules.Directions {
		for distance := rules.Melee; distance <= w.reach; distance++ {
			if tribe := w.owner[w.neighbour(cell, direction, distance)]; tribe != rules.Nobody {
				w.wire(cell, direction, distance, tribe)
			}
		}
	}
}

// aim wires a new colony to all the cells that it can feed or hit.
func (w *World) aim(cell int) {
	for direction := range rules.Directions {
		for distance := rules.Melee; distance <= w.reach; distance++ {
			w.wire(w.neighbour(cell, direction, distance), direction^1, distance, w.owner[cell])
		}
	}
}

// rearm brings a tribe's weights up to its new military level.
func (w *World) rearm(tribe int) {
	realm := &w.realms[tribe]
	realm.arsenal = arsenalOf(&w.tribes[tribe])
	w.reach = max(w.reach, w.tribes[tribe].Reach())
	plots, reach := w.plots, w.reach
	for direction, offset := range w.offset {
		for _, cell := range realm.cells {
			for distance := rules.Melee; distance <= reach; distance++ {
				if target := int(plots[int(cell)+distance*offset].home); int(plots[target].claimant) != tribe {
					w.wire(target, direction^1, distance, int16(tribe))
				}
			}
		}
	}
}

// wire sets the weights on a cell of one neighbour, which belongs to the given tribe.
func (w *World) wire(cell, direction, distance int, tribe int16) {
	var feed, power weight
	switch p := &w.plots[cell]; {
	case tribe == p.claimant:
		feed = weightOf(1)
	case distance == rules.Melee && tribe == p.rival:
		power = w.realms[tribe].arsenal[feeding]
	case distance == rules.Melee || p.claimant != rules.Nobody:
		power = w.realms[tribe].arsenal[distance]
	}
	r, lane := split(cell)
	weights := &w.runs[r].weights
	if weights[distance][lane][direction] != power {
		w.setWeight(cell, distance, direction, power)
	}
	if distance == rules.Melee && weights[feeding][lane][direction] != feed {
		w.setWeight(cell, feeding, direction, feed)
	}
}

// setWeight changes a weight, and opens or closes the run's ear to match.
func (w *World) setWeight(cell, kind, direction int, to weight) {
	w.announce(cell)
	r, lane := split(cell)
	weights := &w.runs[r].weights
	old := weights[kind][lane][direction]
	weights[kind][lane][direction] = to
	if old != 0 && to != 0 {
		return
	}

	ears, i := &w.ears[r/blockRuns], r%blockRuns
	distance, bit := kind, laneBit(lane)
	if kind == feeding {
		distance, bit = 1, bit<<1
	}
	switch direction {
	case rules.North:
		ears.north[distance-1][i] ^= bit
	case rules.South:
		ears.south[distance-1][i] ^= bit
	case rules.West:
		if lane-distance < 0 {
			ears.west[i] = sidewaysEar(weights, direction)
		}
	case rules.East:
		if lane+distance >= lanes {
			ears.east[i] = sidewaysEar(weights, direction)
		}
	}
}

// sidewaysEar is worked out whole, since one cell of the next run may have a weight on three of this one.
func sidewaysEar(w *weights, direction int) uint8 {
	bit := func(wired weight, lane int) uint8 { return uint8(min(wired, 1)) * laneBit(lane) }
	if d := rules.West; direction == d {
		return bit(w[feeding][0][d], 3)<<1 |
			bit(w[1][0][d]|w[2][1][d]|w[3][2][d], 3) | bit(w[2][0][d]|w[3][1][d], 2) | bit(w[3][0][d], 1)
	}
	d := rules.East
	return bit(w[feeding][3][d], 0)<<1 |
		bit(w[1][3][d]|w[2][2][d]|w[3][1][d], 0) | bit(w[2][3][d]|w[3][2][d], 1) | bit(w[3][3][d], 2)
}
