package nature

import (
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A border is the north or south side of a zone's rows of one map. Before each tick, the zone sends the Reach rows
// along the border to its neighbour, which stores them as halo rows. Both zones then simulate the bugs in those rows,
// so a bug that crosses the border needs no handover.
//
// A bug that was also sent in the previous tick is "known", and is sent without its genome. The encoding is:
//
//	border: trees, count, that many known bugs, the other bugs as in a world, a blob of their genomes
//	known:  its index among the bugs of the previous tick, cell, energy, meals
type border struct {
	m          *Map
	neighbour  int
	edge, halo band // the rows to send and the rows to receive, as local rows

	sent     map[bugKey]int // the index of each bug that was sent in the previous tick
	received []bug          // in the previous tick
}

// A bugKey identifies a bug. It includes the genome, so that a bug is sent in full again after its genome grows.
type bugKey struct {
	id     lab.Seed
	genome *genome.Genome
}

func (s *border) encode(e encoder) error {
	m := s.m
	var known, unsent []bug
	for i := range m.bugs {
		b := &m.bugs[i]
		if !s.edge.contains(int(b.y)) {
			continue
		}
		if _, sent := s.sent[bugKey{b.id, b.genome}]; sent {
			known = append(known, *b)
		} else {
			unsent = append(unsent, *b)
		}
	}
	cellOf := func(p position) int { return m.indexOf(p) - s.edge.Top*m.plan.Width }
	e.trees(m, s.edge)
	e.uvarints(len(known))
	for _, b := range known {
		e.uvarints(s.sent[bugKey{b.id, b.genome}], cellOf(b.position), int(b.energy), int(b.meals))
	}
	e.bugs(unsent, cellOf, m.world.tick)

	clear(s.sent)
	var genomes []*genome.Genome
	for i, b := range slices.Concat(known, unsent) {
		s.sent[bugKey{b.id, b.genome}] = i
		genomes = append(genomes, b.genome)
	}
	text, err := genome.Encode(m.world.Layout(), genomes[len(known):])
	e.blob(text)
	return err
}

// decode fills the halo rows with what the neighbour sent.
func (s *border) decode(d *decoder) {
	m := s.m
	d.trees(m, s.halo)
	known := make([]bug, d.uvarint(len(s.received)))
	for i := range known {
		b := s.received[d.uvarint(len(s.received)-1)]
		b.position = d.bugPosition(m, s.halo)
		b.energy = int32(d.uvarint(math.MaxInt32))
		b.meals = uint32(d.uvarint(math.MaxInt32))
		known[i] = b
	}
	unsent := d.bugs(m, s.halo)
	layout, genomes, err := m.world.layout.Decode(d.blob())
	if !d.require(err == nil && layout == m.world.Layout() && len(genomes) == len(unsent)) {
		return
	}
	for i := range unsent {
		m.world.layout.setGenome(&unsent[i], genomes[i])
	}
	s.received = slices.Concat(known, unsent)
	m.bugs = append(m.bugs, s.received...)
}
