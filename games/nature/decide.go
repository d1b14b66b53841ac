package nature

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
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
	stepping deedKind = iota // a bug that idles steps on the spot
	eating
	breeding
)

// directions are in the order of the genome's actions.
var directions = [...]genome.Offset{genome.North: {Y: -1}, genome.South: {Y: 1}, genome.East: {X: 1}, genome.West: {X: -1}, stay: {}}

const stay = uint8(genome.Stay)

// decide fills in every bug's deed. It changes nothing else.
func (m *Map) decide(workers int) {
	m.deeds = slices.Grow(m.deeds[:0], len(m.bugs))[:len(m.bugs)]
	dice, eye := m.dice("deeds"), m.newEye()
	share(len(m.bugs), workers, func(lo, hi int) {
		var actions [batch]genome.Action
		for ; lo < hi; lo += batch {
			bugs := m.bugs[lo:min(hi, lo+batch)]
			m.consult(bugs, eye, &actions)
			m.chooseAll(bugs, &actions, m.deeds[lo:], dice)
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
