package nature

import (
	"math"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// claimCells marks the cells that bugs mean to step or breed into, and the mates that they want.
func (m *Map) claimCells() {
	seed := m.tickSeed("mates")
	cells, width := m.cells, m.plan.Width
	for i, d := range m.intents {
		cells[int(d.to.y)*width+int(d.to.x)] |= d.claimBit()
		if d.kind == intentBreed {
			m.intents[i].mate = m.pickMate(&m.bugs[i], seed)
		}
	}
}

// claimBit is the deed's mark on the cell that it leads to. A bug that stays makes none.
func (d intent) claimBit() cell { return firstClaimBit << (d.direction % 8) }

// winsCell reports whether a deed gets the cell that it claimed. Among rivals, the cell's own draw decides.
func (m *Map) winsCell(d intent, seed lab.Seed) bool {
	at := m.indexOf(d.to)
	rivals := uint8(m.cells[at] & claimBits / firstClaimBit) // none is left if the winner has been here first
	return rivals != 0 && pickBit(seed.Trial(m.globalIndex(at)), rivals) == d.direction
}

// applyIntents has every bug do its deed and pay for it, and takes away those that die.
// It returns the children, and the genomes of the courted bugs by their cells.
func (m *Map) applyIntents() (births []birth, mates map[int32]*genome.Genome) {
	settings, seed := &m.plan.Settings, m.tickSeed("rivals")
	mates = map[int32]*genome.Genome{}
	m.tally.Acts += len(m.bugs)
	cells, width, bugs, intents := m.cells, m.plan.Width, m.bugs, m.intents[:len(m.bugs)]
	cost, oldest := int32(settings.ActionCost), m.world.tick-settings.Lifespan

	// From the last, so that a dead bug's place can go to one that has had its turn.
	for i := len(m.bugs) - 1; i >= 0; i-- {
		b, d := &bugs[i], &intents[i]
		at, to := int(b.y)*width+int(b.x), int(d.to.y)*width+int(d.to.x)
		if cells[at]&chosenAsMate != 0 {
			mates[int32(at)] = b.genome
			cells[at] &^= chosenAsMate
		}
		switch {
		case d.kind == intentStep && (cells[to]&claimBits == d.claimBit() || m.winsCell(*d, seed)): // with no rival, it needs no draw
			cells[at] &^= hasBug
			cells[to] = cells[to]&^claimBits | hasBug
			b.position = d.to
		case d.kind == intentEat:
			m.eat(b)
		case d.kind == intentBreed && m.winsCell(*d, seed):
			cells[to] = cells[to]&^claimBits | hasBug
			births = append(births, birth{m.newChild(b, *d), d.mate})
		}
		if b.energy -= cost; b.energy <= 0 || b.born <= oldest {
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

const noMate = -1

// A birth is a child that still has its parent's genome.
type birth struct {
	child bug
	mate  int32
}

// pickMate picks one of the bugs in range at random, and marks its cell.
func (m *Map) pickMate(b *bug, seed lab.Seed) int32 {
	var suitors [4 * Reach * Reach]int32
	reach, own, count := m.plan.Settings.MateRange, m.indexOf(b.position), 0
	m.cells[own] &^= hasBug // it is no suitor of its own
	for dy := -reach; dy <= reach; dy++ {
		row := m.index(0, int(b.y)+dy)
		for dx := -reach; dx <= reach; dx++ {
			at := row + wrap(int(b.x)+dx, m.plan.Width)
			suitors[count] = int32(at)
			count += int(m.cells[at] & hasBug / hasBug)
		}
	}
	m.cells[own] |= hasBug
	if count == 0 {
		return noMate
	}
	mate := suitors[pickIndex(seed.Trial(m.globalIndex(own)), count)]
	m.cells[mate] |= chosenAsMate
	return mate
}

// newChild gives half of a bug's energy to a child.
func (m *Map) newChild(parent *bug, d intent) bug {
	gift := parent.energy / 2
	parent.energy -= gift
	return bug{
		position: d.to, energy: gift, genome: parent.genome, born: m.world.tick,
		id: parent.id.Trial(m.world.tick), parent: parent.id, generation: parent.generation + 1, lineage: parent.lineage,
	}
}

// addChildren gives each child its own genome. It first acts in the next tick.
func (m *Map) addChildren(births []birth, mates map[int32]*genome.Genome) {
	for _, b := range births {
		m.world.layout.setGenome(&b.child, b.child.genome.Child(mates[b.mate], m.plan.Settings.Mutations, b.child.id.Stream("genes")))
		m.bugs = append(m.bugs, b.child)
	}
	m.tally.Births += len(births)
}
