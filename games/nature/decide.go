package nature

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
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
