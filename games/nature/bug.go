package nature

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Bug is one living bug.
type Bug struct {
	ID, Parent uint64 // a founder's parent is 0
	X, Y       int
	Born       int // the tick
	Generation int // a founder's is 0
	Energy     int
	Meals      int
	Lineage    Lineage
	Genome     *genome.Genome
}

// A Lineage is the descendants of one founder or of one release. A child is of the lineage of the bug
// that bore it, whoever the mate was.
type Lineage struct {
	ID      uint64
	Founded int    // the tick
	Player  string // who released it, if anyone
}

// A bug is a Bug in one cache line. A lineage is forgotten with the last bug that points to it.
type bug struct {
	place
	energy     int32
	genome     *genome.Genome
	born       int
	meals      uint32
	habit      genome.Action // what the genome does with nothing in sight
	id, parent lab.Seed
	generation int
	lineage    *Lineage
}

// Bugs yields the map's bugs, in no set order.
func (m *Map) Bugs() iter.Seq[Bug] {
	return func(yield func(Bug) bool) {
		for _, b := range m.bugs {
			if !yield(Bug{
				ID: uint64(b.id), Parent: uint64(b.parent), X: int(b.x), Y: int(b.y), Born: b.born, Generation: b.generation,
				Energy: int(b.energy), Meals: int(b.meals), Lineage: *b.lineage, Genome: b.genome,
			}) {
				return
			}
		}
	}
}

func (b *bug) setGenome(g *genome.Genome) { b.genome, b.habit = g, g.Action(0) }

// sortBugs puts the bugs in the order of their cells.
func (m *Map) sortBugs() {
	slices.SortFunc(m.bugs, func(a, b bug) int { return cmp.Compare(uint32(a.y)<<16|uint32(a.x), uint32(b.y)<<16|uint32(b.x)) })
}

// found brings founders to free cells, each with a lineage of its own.
func (m *Map) found() {
	dice, ids := m.dice("founders"), m.dice("ids")
	for at, c := range m.cells {
		if happens(dice.Trial(at), m.plan.Settings.Founders) && c&blocked == 0 {
			id := ids.Trial(at)
			m.settle(at, id, m.world.founderGenome(id), &Lineage{ID: uint64(id), Founded: m.world.tick})
		}
	}
}

func (w *World) founderGenome(id lab.Seed) *genome.Genome {
	if w.plan.Stock != nil {
		return w.plan.Stock
	}
	return genome.Random(w.layout, id.Stream("genes"))
}

// settle puts a bug that has no parent in a free cell.
func (m *Map) settle(at int, id lab.Seed, genes *genome.Genome, lineage *Lineage) {
	m.cells[at] |= hasBug
	m.bugs = append(m.bugs, bug{
		place: m.placeOf(at), energy: int32(m.plan.Settings.FounderEnergy),
		genome: genes, habit: genes.Action(0), born: m.world.tick, id: id, lineage: lineage,
	})
}
