package nature

import (
	"math"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// claim marks the cells that bugs mean to step or breed into, and the mates that they want.
func (m *Map) claim() {
	dice := m.dice("mates")
	cells, width := m.cells, m.plan.Width
	for i, d := range m.deeds {
		cells[int(d.to.y)*width+int(d.to.x)] |= d.claim()
		if d.kind == breeding {
			m.deeds[i].mate = m.court(&m.bugs[i], dice)
		}
	}
}

// claim is the deed's mark on the cell that it leads to. A bug that stays makes none.
func (d deed) claim() cell { return claimed << (d.direction % 8) }

// wins reports whether a deed gets the cell that it claimed. Among rivals, the cell's own draw decides.
func (m *Map) wins(d deed, dice lab.Seed) bool {
	at := m.cellOf(d.to)
	rivals := uint8(m.cells[at] & claims / claimed) // none is left if the winner has been here first
	return rivals != 0 && pickBit(dice.Trial(m.spot(at)), rivals) == d.direction
}

// act has every bug do its deed and pay for it, and takes away those that die.
// It returns the children, and the genomes of the courted bugs by their cells.
func (m *Map) act() (births []birth, mates map[int32]*genome.Genome) {
	settings, dice := &m.plan.Settings, m.dice("rivals")
	mates = map[int32]*genome.Genome{}
	m.tally.Acts += len(m.bugs)
	cells, width, bugs, deeds := m.cells, m.plan.Width, m.bugs, m.deeds[:len(m.bugs)]
	cost, oldest := int32(settings.ActionCost), m.world.tick-settings.Lifespan

	// From the last, so that a dead bug's place can go to one that has had its turn.
	for i := len(m.bugs) - 1; i >= 0; i-- {
		b, d := &bugs[i], &deeds[i]
		at, to := int(b.y)*width+int(b.x), int(d.to.y)*width+int(d.to.x)
		if cells[at]&courted != 0 {
			mates[int32(at)] = b.genome
			cells[at] &^= courted
		}
		switch {
		case d.kind == stepping && (cells[to]&claims == d.claim() || m.wins(*d, dice)): // with no rival, it needs no draw
			cells[at] &^= hasBug
			cells[to] = cells[to]&^claims | hasBug
			b.place = d.to
		case d.kind == eating:
			m.eat(b)
		case d.kind == breeding && m.wins(*d, dice):
			cells[to] = cells[to]&^claims | hasBug
			births = append(births, birth{m.split(b, *d), d.mate})
		}
		if b.energy -= cost; b.energy <= 0 || b.born <= oldest {
			m.bury(i)
		}
	}
	return births, mates
}

func (m *Map) eat(b *bug) {
	m.trees.Set(int(b.x), int(b.y), false)
	// A bug with no room to breed could otherwise eat until it overflowed.
	b.energy = min(b.energy, math.MaxInt32-mostEnergy) + int32(m.plan.Settings.TreeEnergy)
	b.meals++
	m.tally.Meals++
}

func (m *Map) bury(i int) {
	last := len(m.bugs) - 1
	m.cells[m.cellOf(m.bugs[i].place)] &^= hasBug
	m.bugs[i], m.bugs[last] = m.bugs[last], bug{}
	m.bugs = m.bugs[:last]
}
