package kernel

import (
	"math"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
)

// A weight is the top 16 bits of a float64. That is enough for every whole number up to 32.
type weight uint16

func weightOf(n int) weight { return weight(math.Float64bits(float64(n)) >> 48) }

func (w weight) value() float64 { return math.Float64frombits(uint64(w) << 48) }

// support is the kind of weight for pushes that are added to a cell.
// The other kinds are the distances 1 to 3, for pushes that damage it.
const support = 0

// attackWeights are the weights of a tribe's pushes on enemy cells, indexed by distance or by runnerUpMelee.
type attackWeights [1 + rules.Catapults]weight

// runnerUpMelee indexes a tribe's melee weight on an empty cell for which it is the runner-up.
// A new colony is only as large as its founder's lead, so the runner-up's push is subtracted one more time.
const runnerUpMelee = 0

func attackWeightsOf(t *rules.Tribe) (a attackWeights) {
	a[runnerUpMelee] = weightOf(t.Power(rules.Melee) + 1)
	for distance := rules.Melee; distance <= rules.Catapults; distance++ {
		a[distance] = weightOf(t.Power(distance))
	}
	return a
}

// setAssumedOwner computes a cell's weights as if the given tribe owned it.
// runnerUp is rules.Nobody unless the cell is empty.
func (w *World) setAssumedOwner(cell, owner, runnerUp int) {
	info := &w.cells[cell]
	if int(info.assumedOwner) == owner && int(info.runnerUp) == runnerUp {
		return
	}
	info.assumedOwner = int16(owner)
	info.runnerUp = int16(runnerUp)
	for direction := range rules.Directions {
		for distance := rules.Melee; distance <= w.reach; distance++ {
			if tribe := w.owner[w.neighbour(cell, direction, distance)]; tribe != rules.Nobody {
				w.updateWeights(cell, direction, distance, tribe)
			}
		}
	}
}

// updateOutgoingWeights updates all the cells that a new colony can support or attack.
func (w *World) updateOutgoingWeights(cell int) {
	for direction := range rules.Directions {
		for distance := rules.Melee; distance <= w.reach; distance++ {
			w.updateWeights(w.neighbour(cell, direction, distance), direction^1, distance, w.owner[cell])
		}
	}
}

// updateAttackWeights updates all the cells that a tribe can attack, after its military level has changed.
func (w *World) updateAttackWeights(tribe int) {
	state := &w.tribeStates[tribe]
	state.attack = attackWeightsOf(&w.tribes[tribe])
	w.reach = max(w.reach, w.tribes[tribe].Reach())
	cells, reach := w.cells, w.reach
	for direction, offset := range w.offset {
		for _, cell := range state.cells {
			for distance := rules.Melee; distance <= reach; distance++ {
				target := int(cells[int(cell)+distance*offset].source)
				if int(cells[target].assumedOwner) != tribe {
					w.updateWeights(target, direction^1, distance, int16(tribe))
				}
			}
		}
	}
}

// updateWeights sets a cell's weights for one of its neighbours, which belongs to the given tribe.
func (w *World) updateWeights(cell, direction, distance int, tribe int16) {
	var supportWeight, attackWeight weight
	info := &w.cells[cell]
	switch {
	case tribe == info.assumedOwner:
		supportWeight = weightOf(1)
	case distance == rules.Melee && tribe == info.runnerUp:
		attackWeight = w.tribeStates[tribe].attack[runnerUpMelee]
	case distance == rules.Melee || info.assumedOwner != rules.Nobody:
		attackWeight = w.tribeStates[tribe].attack[distance]
	}
	g, lane := groupAndLane(cell)
	weights := &w.groups[g].weights
	if weights[distance][lane][direction] != attackWeight {
		w.setWeight(cell, distance, direction, attackWeight)
	}
	if distance == rules.Melee && weights[support][lane][direction] != supportWeight {
		w.setWeight(cell, support, direction, supportWeight)
	}
}

// setWeight changes a weight to a different value. If the old or the new value is 0,
// it also updates the group's dependencies.
func (w *World) setWeight(cell, kind, direction int, value weight) {
	w.markChanged(cell)
	g, lane := groupAndLane(cell)
	weights := &w.groups[g].weights
	old := weights[kind][lane][direction]
	weights[kind][lane][direction] = value
	if old != 0 && value != 0 {
		return
	}

	deps := &w.dependencies[g/blockGroups]
	i := g % blockGroups
	distance := kind
	bit := laneBit(lane)
	if kind == support {
		distance = 1
		bit <<= 1
	}
	switch direction {
	case rules.North:
		deps.north[distance-1][i] ^= bit
	case rules.South:
		deps.south[distance-1][i] ^= bit
	case rules.West:
		if lane-distance < 0 {
			deps.west[i] = sideDependencies(weights, direction)
		}
	case rules.East:
		if lane+distance >= lanes {
			deps.east[i] = sideDependencies(weights, direction)
		}
	}
}

// sideDependencies returns a group's dependencies on the group to its west or east. It computes the whole
// mask, because up to three cells of this group can depend on the same cell of the other.
func sideDependencies(w *weights, direction int) uint8 {
	// bit returns the lane's low bit, unless the weight is 0.
	bit := func(value weight, lane int) uint8 { return uint8(min(value, 1)) * laneBit(lane) }
	if direction == rules.West {
		const d = rules.West
		return bit(w[support][0][d], 3)<<1 |
			bit(w[1][0][d]|w[2][1][d]|w[3][2][d], 3) |
			bit(w[2][0][d]|w[3][1][d], 2) |
			bit(w[3][0][d], 1)
	}
	const d = rules.East
	return bit(w[support][3][d], 0)<<1 |
		bit(w[1][3][d]|w[2][2][d]|w[3][1][d], 0) |
		bit(w[2][3][d]|w[3][2][d], 1) |
		bit(w[3][3][d], 2)
}
