package nature

import (
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

const noMate = -1

// A birth is a child that still has its parent's genome, and the cell index of the parent's mate (or noMate).
type birth struct {
	child bug
	mate  int32
}

// pickMate picks one of the bugs in range at random and marks its cell. It returns that cell's index, or noMate.
func (m *Map) pickMate(b *bug, seed lab.Seed) int32 {
	var candidates [4 * Reach * Reach]int32
	reach, own, count := m.plan.Settings.MateRange, m.indexOf(b.position), 0
	m.cells[own] &^= hasBug // so that the bug does not pick itself
	for dy := -reach; dy <= reach; dy++ {
		row := m.index(0, int(b.y)+dy)
		for dx := -reach; dx <= reach; dx++ {
			at := row + wrap(int(b.x)+dx, m.plan.Width)
			candidates[count] = int32(at)
			count += int(m.cells[at] & hasBug / hasBug)
		}
	}
	m.cells[own] |= hasBug
	if count == 0 {
		return noMate
	}
	mate := candidates[pickIndex(seed.Trial(m.globalIndex(own)), count)]
	m.cells[mate] |= chosenAsMate
	return mate
}

// newChild returns a child of the parent, which gives it half of its energy.
func (m *Map) newChild(parent *bug, in intent) bug {
	share := parent.energy / 2
	parent.energy -= share
	return bug{
		position: in.to, energy: share, genome: parent.genome, born: m.world.tick,
		id: parent.id.Trial(m.world.tick), parent: parent.id,
		generation: parent.generation + 1, lineage: parent.lineage,
	}
}

// addChildren applies crossover and mutation to each child, and adds it to the map. It first acts in the next tick.
func (m *Map) addChildren(births []birth, mates map[int32]*genome.Genome) {
	for _, b := range births {
		genes := b.child.genome.Child(mates[b.mate], m.plan.Settings.Mutations, b.child.id.Stream("genes"))
		m.world.layout.setGenome(&b.child, genes)
		m.bugs = append(m.bugs, b.child)
	}
	m.tally.Births += len(births)
}
