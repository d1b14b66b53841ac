package nature

import (
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A border is the north or the south of a zone's band of one map. Before each tick, the rows within Reach
// of it go to the neighbour's margin. Both zones then play those bugs, so one that crosses is there already.
//
//	side:  trees, count, that many known bugs, the other bugs as in a world, a text of their genomes
//	known: its place among the bugs of the last tick, cell, energy, meals
type border struct {
	m            *Map
	neighbour    int
	edge, margin band // in memory

	sent     map[bugKey]int // the places of the last tick's bugs
	received []bug
}

// An bugKey changes when a bug's genome grows.
type bugKey struct {
	id     lab.Seed
	genome *genome.Genome
}

func (s *border) encode(e encoder) error {
	m := s.m
	var known, fresh []bug
	for i := range m.bugs {
		if b := &m.bugs[i]; !s.edge.contains(int(b.y)) {
			continue
		} else if _, was := s.sent[bugKey{b.id, b.genome}]; was {
			known = append(known, *b)
		} else {
			fresh = append(fresh, *b)
		}
	}
	cellOf := func(p position) int { return m.indexOf(p) - s.edge.Top*m.plan.Width }
	e.trees(m, s.edge)
	e.uvarints(len(known))
	for _, b := range known {
		e.uvarints(s.sent[bugKey{b.id, b.genome}], cellOf(b.position), int(b.energy), int(b.meals))
	}
	e.bugs(fresh, cellOf, m.world.tick)

	clear(s.sent)
	var genomes []*genome.Genome
	for i, b := range slices.Concat(known, fresh) {
		s.sent[bugKey{b.id, b.genome}] = i
		genomes = append(genomes, b.genome)
	}
	text, err := genome.Encode(m.world.Layout(), genomes[len(known):])
	e.blob(text)
	return err
}

// decode fills the margin.
func (s *border) decode(d *decoder) {
	m := s.m
	d.trees(m, s.margin)
	known := make([]bug, d.uvarint(len(s.received)))
	for i := range known {
		b := s.received[d.uvarint(len(s.received)-1)]
		b.position, b.energy, b.meals = d.bugPosition(m, s.margin), int32(d.uvarint(math.MaxInt32)), uint32(d.uvarint(math.MaxInt32))
		known[i] = b
	}
	fresh := d.bugs(m, s.margin)
	layout, genomes, err := m.world.layout.Decode(d.blob())
	if !d.require(err == nil && layout == m.world.Layout() && len(genomes) == len(fresh)) {
		return
	}
	for i := range fresh {
		m.world.layout.setGenome(&fresh[i], genomes[i])
	}
	s.received = slices.Concat(known, fresh)
	m.bugs = append(m.bugs, s.received...)
}
