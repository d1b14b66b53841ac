package nature

import (
	"math/bits"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A deed is what a bug has decided to do this tick, and is known to be possible.
// With no more than four fields it stays in registers.
type deed struct {
	kind      deedKind
	direction uint8 // of a step or a birth
	to        place // where that leads
	mate      int32 // the cell of a breeding bug's mate, or noMate
}

type deedKind uint8

const (
	idling deedKind = iota
	eating
	stepping
	breeding
)

// directions are in the order of the genome's actions.
var directions = [4]genome.Offset{genome.North: {Y: -1}, genome.South: {Y: 1}, genome.East: {X: 1}, genome.West: {X: -1}}

// decide fills in every bug's deed. It changes nothing else.
func (m *Map) decide(workers int) {
	m.deeds = slices.Grow(m.deeds[:0], len(m.bugs))[:len(m.bugs)]
	dice, eye := m.dice("deeds"), m.newEye()
	share(len(m.bugs), workers, func(lo, hi int) {
		var actions [batch]genome.Action
		for ; lo < hi; lo += batch {
			bugs := m.bugs[lo:min(hi, lo+batch)]
			m.consult(bugs, eye, &actions)
			for i := range bugs {
				m.deeds[lo+i] = m.choose(&bugs[i], actions[i], dice)
			}
		}
	})
}

const batch = 128

// consult finds the action that each bug's genome has for what it sees. Bugs that have no habit for
// that get a loop of their own, in which the processor can fetch many genomes at once.
func (m *Map) consult(bugs []bug, eye *eye, actions *[batch]genome.Action) {
	var codes [batch]int32
	var puzzled [batch]uint8
	m.look(bugs, eye, codes[:])
	count, habitOf := uint8(0), m.world.senses.habitOf
	for i := range bugs {
		habit := habitOf[codes[i]]
		actions[i], puzzled[count] = bugs[i].habits.action(habit), uint8(i)
		count += habit / habitCount
	}
	for _, i := range puzzled[:count] {
		actions[i] = bugs[i].genome.Action(int(codes[i]))
	}
}

// choose has a bug breed if it has the energy and the room, and otherwise obey its genome.
func (m *Map) choose(b *bug, action genome.Action, dice lab.Seed) deed {
	at := m.cellOf(b.place)
	if int(b.energy) >= m.plan.Settings.BreedEnergy {
		if free := m.freeSides(b); free != 0 {
			return m.towards(b, pickBit(dice.Trial(m.spot(at)), free), breeding)
		}
	}
	switch {
	case action <= genome.West:
		return m.towards(b, uint8(action), stepping)
	case action == genome.RandomMove:
		return m.towards(b, uint8(pick(dice.Trial(m.spot(at)), len(directions))), stepping)
	case action == genome.Eat && m.cells[at]&hasTree != 0:
		return deed{kind: eating}
	}
	return deed{kind: idling}
}

// towards returns a deed that needs a neighbouring cell. If that is blocked, the bug idles.
func (m *Map) towards(b *bug, direction uint8, kind deedKind) deed {
	way := directions[direction%4]
	x, y := wrap(int(b.x)+way.X, m.plan.Width), wrap(int(b.y)+way.Y, m.held.Rows)
	if m.cells[y*m.plan.Width+x]&blocked != 0 {
		kind = idling
	}
	return deed{kind: kind, direction: direction, to: place{uint16(x), uint16(y)}}
}

// freeSides has a bit for each direction that is not blocked.
func (m *Map) freeSides(b *bug) (free uint8) {
	for direction := range uint8(len(directions)) {
		if m.towards(b, direction, stepping).kind != idling {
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
