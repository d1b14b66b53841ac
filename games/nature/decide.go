package nature

import (
	"math/bits"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A intent is what a bug has decided to do this tick, and is known to be possible.
// With no more than four fields it stays in registers.
type intent struct {
	kind      intentKind
	direction uint8    // of a step or a birth
	to        position // where that leads
	mate      int32    // the cell of a breeding bug's mate, or noMate
}

type intentKind uint8

const (
	intentStep intentKind = iota // a bug that idles steps on the spot
	intentEat
	intentBreed
)

// directions are in the order of the genome's actions.
var directions = [...]genome.Offset{genome.North: {Y: -1}, genome.South: {Y: 1}, genome.East: {X: 1}, genome.West: {X: -1}, stay: {}}

const stay = uint8(genome.Stay)

// decide fills in every bug's deed. It changes nothing else.
func (m *Map) decide(workers int) {
	m.intents = slices.Grow(m.intents[:0], len(m.bugs))[:len(m.bugs)]
	seed, eye := m.tickSeed("deeds"), m.newCodeTable()
	runInParallel(len(m.bugs), workers, func(lo, hi int) {
		var actions [batchSize]genome.Action
		for ; lo < hi; lo += batchSize {
			bugs := m.bugs[lo:min(hi, lo+batchSize)]
			m.lookUpActions(bugs, eye, &actions)
			m.chooseIntents(bugs, &actions, m.intents[lo:], seed)
		}
	})
}

const batchSize = 128

// lookUpActions finds the action that each bug's genome has for what it sees. Bugs that have no habit for
// that get a loop of their own, in which the processor can fetch many genomes at once.
func (m *Map) lookUpActions(bugs []bug, eye *codeTable, actions *[batchSize]genome.Action) {
	var codes [batchSize]int32
	var puzzled [batchSize]uint8
	m.situationCodes(bugs, eye, codes[:])
	count, habitOf := uint8(0), m.world.layout.slotOf
	for i := range bugs {
		habit := habitOf[codes[i]]
		actions[i], puzzled[count] = bugs[i].cache.action(habit), uint8(i)
		count += habit / geneCacheSize
	}
	for _, i := range puzzled[:count] {
		actions[i] = bugs[i].genome.Action(int(codes[i]))
	}
}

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
