package nature

import (
	"math"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// claim marks the cells that bugs mean to step or breed into, and the mates that they want.
func (m *Map) claim() {
	dice := m.dice("mates")
	for i, d := range m.deeds {
		if d.kind >= stepping {
			m.cells[m.cellOf(d.to)] |= claimed << d.direction
		}
		if d.kind == breeding {
			m.deeds[i].mate = m.court(&m.bugs[i], dice)
		}
	}
}

// wins reports whether a deed gets the cell that it claimed, and if so takes it. Among rivals, the cell's own draw decides.
func (m *Map) wins(d deed, dice lab.Seed) bool {
	at := m.cellOf(d.to)
	rivals := uint8(m.cells[at] & claims / claimed)
	// No claim is left if the winner has been here first.
	if alone := rivals == 1<<d.direction; !alone && (rivals == 0 || pickBit(dice.Trial(m.spot(at)), rivals) != d.direction) {
		return false
	}
	m.cells[at] = m.cells[at]&^claims | hasBug
	return true
}

// act has every bug do its deed and pay for it, and takes away those that die.
// It returns the children, and the genomes of the courted bugs by their cells.
func (m *Map) act() (births []birth, mates map[int32]*genome.Genome) {
	settings, dice := &m.plan.Settings, m.dice("rivals")
	mates = map[int32]*genome.Genome{}
	m.tally.Acts += len(m.bugs)

	// From the last, so that a dead bug's place can go to one that has had its turn.
	for i := len(m.bugs) - 1; i >= 0; i-- {
		b, d := &m.bugs[i], m.deeds[i]
		at := m.cellOf(b.place)
		if m.cells[at]&courted != 0 {
			mates[int32(at)] = b.genome
			m.cells[at] &^= courted
		}
		switch {
		case d.kind == stepping && m.wins(d, dice):
			m.cells[at] &^= hasBug
			b.place = d.to
		case d.kind == eating:
			m.eat(b)
		case d.kind == breeding && m.wins(d, dice):
			births = append(births, birth{m.split(b, d), d.mate})
		}
		if b.energy -= int32(settings.ActionCost); b.energy <= 0 || m.world.tick-b.born >= settings.Lifespan {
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
