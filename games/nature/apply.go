package nature

import (
	"math"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// claimCells marks the cells that bugs intend to step or breed into, and picks a mate for each breeding bug.
func (m *Map) claimCells() {
	seed := m.tickSeed("mates")
	cells, width := m.cells, m.plan.Width
	for i, in := range m.intents {
		cells[int(in.to.y)*width+int(in.to.x)] |= in.claimBit()
		if in.kind == intentBreed {
			m.intents[i].mate = m.pickMate(&m.bugs[i], seed)
		}
	}
}

// claimBit returns the bit that the intent sets in its target cell. It is 0 for a bug that stays.
func (in intent) claimBit() cell { return firstClaimBit << (in.direction % 8) }

// winsCell reports whether an intent gets the cell that it claimed. If several bugs claimed the cell, a random number
// that depends on the cell picks one, so the order of the bugs does not matter.
func (m *Map) winsCell(in intent, seed lab.Seed) bool {
	at := m.indexOf(in.to)
	rivals := uint8(m.cells[at] & claimBits / firstClaimBit) // 0 if the winner has already moved in
	return rivals != 0 && pickBit(seed.Trial(m.globalIndex(at)), rivals) == in.direction
}

// applyIntents carries out every bug's intent, charges the action cost, and removes the bugs that die. It returns the
// births, and the genomes of the bugs that were chosen as mates, keyed by cell index.
func (m *Map) applyIntents() (births []birth, mates map[int32]*genome.Genome) {
	settings, seed := &m.plan.Settings, m.tickSeed("rivals")
	mates = map[int32]*genome.Genome{}
	m.tally.Acts += len(m.bugs)
	cells, width, bugs, intents := m.cells, m.plan.Width, m.bugs, m.intents[:len(m.bugs)]
	cost, oldest := int32(settings.ActionCost), m.world.tick-settings.Lifespan

	// Go backwards, because removeBug fills the gap with the last bug, which must have acted already.
	for i := len(m.bugs) - 1; i >= 0; i-- {
		b, in := &bugs[i], &intents[i]
		at, to := int(b.y)*width+int(b.x), int(in.to.y)*width+int(in.to.x)
		if cells[at]&chosenAsMate != 0 {
			mates[int32(at)] = b.genome
			cells[at] &^= chosenAsMate
		}
		switch {
		// The first comparison skips the random choice when no other bug claimed the cell.
		case in.kind == intentStep && (cells[to]&claimBits == in.claimBit() || m.winsCell(*in, seed)):
			cells[at] &^= hasBug
			cells[to] = cells[to]&^claimBits | hasBug
			b.position = in.to
		case in.kind == intentEat:
			m.eat(b)
		case in.kind == intentBreed && m.winsCell(*in, seed):
			cells[to] = cells[to]&^claimBits | hasBug
			births = append(births, birth{m.newChild(b, *in), in.mate})
		}
		b.energy -= cost
		if b.energy <= 0 || b.born <= oldest {
			m.removeBug(i)
		}
	}
	return births, mates
}

func (m *Map) eat(b *bug) {
	m.trees.Set(int(b.x), int(b.y), false)
	// A bug with no room to breed could otherwise eat until it overflowed.
	b.energy = min(b.energy, math.MaxInt32-maxEnergy) + int32(m.plan.Settings.TreeEnergy)
	b.meals++
	m.tally.Meals++
}

func (m *Map) removeBug(i int) {
	last := len(m.bugs) - 1
	m.cells[m.indexOf(m.bugs[i].position)] &^= hasBug
	m.bugs[i], m.bugs[last] = m.bugs[last], bug{}
	m.bugs = m.bugs[:last]
}
