package nature

import (
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// choose has a bug breed if it has the energy and the room, and otherwise obey its genome.
func (m *Map) choose(b *bug, action genome.Action, dice lab.Seed) deed {
	at := m.cellOf(b.place)
	if int(b.energy) >= m.plan.Settings.BreedEnergy {
		if free := m.freeSides(b); free != 0 {
			direction := pickBit(dice.Trial(m.spot(at)), free)
			return deed{kind: breeding, direction: direction, to: m.beside(b.place, direction)}
		}
	}
	if action == genome.RandomMove {
		action = genome.Action(pick(dice.Trial(m.spot(at)), int(stay)))
	}
	if action == genome.Eat && m.cells[at]&hasTree != 0 {
		return deed{kind: eating, direction: stay, to: b.place}
	}
	if action < genome.Stay {
		if to := m.beside(b.place, uint8(action)); m.cells[m.cellOf(to)]&blocked == 0 {
			return deed{kind: stepping, direction: uint8(action), to: to}
		}
	}
	return deed{kind: stepping, direction: stay, to: b.place}
}

// chooseAll is choose for many. Most bugs only step or stay, far from any edge. For those it has no branch, since the
// processor could not foresee which of them are blocked.
func (m *Map) chooseAll(bugs []bug, actions *[batch]genome.Action, deeds []deed, dice lab.Seed) {
	cells, width, height, breedEnergy := m.cells, m.plan.Width, m.held.Rows, int32(m.plan.Settings.BreedEnergy)
	for i := range bugs {
		b, action := &bugs[i], actions[i%batch]
		x, y := int(b.x), int(b.y)
		if action > genome.Stay || b.energy >= breedEnergy || uint(x-1) >= uint(width-2) || uint(y-1) >= uint(height-2) {
			deeds[i] = m.choose(b, action, dice)
			continue
		}
		way := directions[action]
		free := (int(cells[(y+way.Y)*width+x+way.X]&blocked) - 1) >> 8 // all ones, or none
		deeds[i] = deed{direction: stay + (uint8(action)-stay)&uint8(free), to: place{uint16(x + way.X&free), uint16(y + way.Y&free)}}
	}
}

func (m *Map) beside(p place, direction uint8) place {
	way := directions[direction]
	return place{uint16(wrap(int(p.x)+way.X, m.plan.Width)), uint16(wrap(int(p.y)+way.Y, m.held.Rows))}
}

// freeSides has a bit for each direction that is not blocked.
func (m *Map) freeSides(b *bug) (free uint8) {
	for direction := range stay {
		if m.cells[m.cellOf(m.beside(b.place, direction))]&blocked == 0 {
			free |= 1 << direction
		}
	}
	return free
}

// pickBit returns the number of one of the bits that are set.
func pickBit(draw lab.Seed, set uint8) uint8 {
	for range pick(draw, bits.OnesCount8(set)) {
		set &= set - 1
	}
	return uint8(bits.TrailingZeros8(set))
}
