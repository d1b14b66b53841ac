package nature

import (
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// chooseIntent has a bug breed if it has the energy and the room, and otherwise obey its genome.
func (m *Map) chooseIntent(b *bug, action genome.Action, seed lab.Seed) intent {
	at := m.indexOf(b.position)
	if int(b.energy) >= m.plan.Settings.BreedEnergy {
		if free := m.freeDirections(b); free != 0 {
			direction := pickBit(seed.Trial(m.globalIndex(at)), free)
			return intent{kind: intentBreed, direction: direction, to: m.neighbour(b.position, direction)}
		}
	}
	if action == genome.RandomMove {
		action = genome.Action(pickIndex(seed.Trial(m.globalIndex(at)), int(stay)))
	}
	if action == genome.Eat && m.cells[at]&hasTree != 0 {
		return intent{kind: intentEat, direction: stay, to: b.position}
	}
	if action < genome.Stay {
		if to := m.neighbour(b.position, uint8(action)); m.cells[m.indexOf(to)]&blocked == 0 {
			return intent{kind: intentStep, direction: uint8(action), to: to}
		}
	}
	return intent{kind: intentStep, direction: stay, to: b.position}
}

// chooseIntents is choose for many. Most bugs only step or stay, far from any edge. For those it has no branch, since the
// processor could not foresee which of them are blocked.
func (m *Map) chooseIntents(bugs []bug, actions *[batchSize]genome.Action, intents []intent, seed lab.Seed) {
	cells, width, height, breedEnergy := m.cells, m.plan.Width, m.window.Rows, int32(m.plan.Settings.BreedEnergy)
	for i := range bugs {
		b, action := &bugs[i], actions[i%batchSize]
		x, y := int(b.x), int(b.y)
		if action > genome.Stay || b.energy >= breedEnergy || uint(x-1) >= uint(width-2) || uint(y-1) >= uint(height-2) {
			intents[i] = m.chooseIntent(b, action, seed)
			continue
		}
		way := directions[action]
		free := (int(cells[(y+way.Y)*width+x+way.X]&blocked) - 1) >> 8 // all ones, or none
		intents[i] = intent{direction: stay + (uint8(action)-stay)&uint8(free), to: position{uint16(x + way.X&free), uint16(y + way.Y&free)}}
	}
}

func (m *Map) neighbour(p position, direction uint8) position {
	way := directions[direction]
	return position{uint16(wrap(int(p.x)+way.X, m.plan.Width)), uint16(wrap(int(p.y)+way.Y, m.window.Rows))}
}

// freeDirections has a bit for each direction that is not blocked.
func (m *Map) freeDirections(b *bug) (free uint8) {
	for direction := range stay {
		if m.cells[m.indexOf(m.neighbour(b.position, direction))]&blocked == 0 {
			free |= 1 << direction
		}
	}
	return free
}

// pickBit returns the number of one of the bits that are set.
func pickBit(draw lab.Seed, set uint8) uint8 {
	for range pickIndex(draw, bits.OnesCount8(set)) {
		set &= set - 1
	}
	return uint8(bits.TrailingZeros8(set))
}
