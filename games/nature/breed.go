package nature

import (
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

const noMate = -1

// A birth is a child that still has its parent's genome.
type birth struct {
	child bug
	mate  int32
}

// court picks one of the bugs in range at random, and marks its cell.
func (m *Map) court(b *bug, dice lab.Seed) int32 {
	reach, suitors := m.plan.Settings.MateRange, make([]int32, 0, 4*Reach*Reach)
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			if at := m.index(int(b.x)+dx, int(b.y)+dy); m.cells[at]&hasBug != 0 && (dx != 0 || dy != 0) {
				suitors = append(suitors, int32(at))
			}
		}
	}
	if len(suitors) == 0 {
		return noMate
	}
	mate := suitors[pick(dice.Trial(m.spot(m.cellOf(b.place))), len(suitors))]
	m.cells[mate] |= courted
	return mate
}

// split gives half of a bug's energy to a child.
func (m *Map) split(parent *bug, d deed) bug {
	gift := parent.energy / 2
	parent.energy -= gift
	return bug{
		place: d.to, energy: gift, genome: parent.genome, born: m.world.tick,
		id: parent.id.Trial(m.world.tick), parent: parent.id, generation: parent.generation + 1, lineage: parent.lineage,
	}
}

// bear gives each child its own genome. It first acts in the next tick.
func (m *Map) bear(births []birth, mates map[int32]*genome.Genome) {
	for _, b := range births {
		m.world.senses.endow(&b.child, b.child.genome.Child(mates[b.mate], m.plan.Settings.Mutations, b.child.id.Stream("genes")))
		m.bugs = append(m.bugs, b.child)
	}
	m.tally.Births += len(births)
}
