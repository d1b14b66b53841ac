package nature

import (
	"cmp"
	"iter"
	"slices"
	"sort"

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

// A Lineage is the descendants of one founder or of one release. A child belongs to the lineage of the bug that gave
// birth to it, whoever the mate was.
type Lineage struct {
	ID      uint64
	Founded int    // the tick
	Player  string // who released it, if anyone
}

// A bug is the compact form of a Bug. The fields that every tick reads come first, so that they share a cache line.
type bug struct {
	position
	energy            int32
	born              int
	cache             geneCache
	genome            *genome.Genome
	meals, generation uint32
	id, parent        lab.Seed
	lineage           *Lineage
}

// Bugs yields the map's bugs, in no particular order.
func (m *Map) Bugs() iter.Seq[Bug] {
	return func(yield func(Bug) bool) {
		for _, b := range m.bugs {
			if !yield(Bug{
				ID: uint64(b.id), Parent: uint64(b.parent), X: int(b.x), Y: m.globalY(int(b.y)),
				Born: b.born, Generation: int(b.generation),
				Energy: int(b.energy), Meals: int(b.meals), Lineage: *b.lineage, Genome: b.genome,
			}) {
				return
			}
		}
	}
}

// groupBugsByRow sorts the bugs by row, with a counting sort.
func (m *Map) groupBugsByRow() {
	starts := make([]int, m.window.Rows+1)
	for i := range m.bugs {
		starts[m.bugs[i].y+1]++
	}
	for y := range m.window.Rows {
		starts[y+1] += starts[y]
	}
	grouped := slices.Grow(m.groupBuffer, len(m.bugs))[:len(m.bugs)]
	for i := range m.bugs {
		y := m.bugs[i].y
		grouped[starts[y]] = m.bugs[i]
		starts[y]++
	}
	clear(m.bugs) // so that the buffer does not keep genomes from the garbage collector
	m.bugs, m.groupBuffer = grouped, m.bugs[:0]
}

// sortBugs puts the bugs in the order of their cells.
func (m *Map) sortBugs() {
	m.groupBugsByRow()
	for rest := m.bugs; len(rest) > 0; {
		row := sort.Search(len(rest), func(i int) bool { return rest[i].y > rest[0].y })
		slices.SortFunc(rest[:row], func(a, b bug) int { return cmp.Compare(a.x, b.x) })
		rest = rest[row:]
	}
}

// addFounders puts founders in random free cells. A founder is a bug with no parent, and starts its own lineage.
func (m *Map) addFounders() {
	for y := range m.window.Rows {
		m.addFoundersInRow(y)
	}
}

func (m *Map) addFoundersInRow(y int) {
	seed, ids := m.tickSeed("founders"), m.tickSeed("ids")
	for x, c := range m.cells[y*m.plan.Width:][:m.plan.Width] {
		at := y*m.plan.Width + x
		if withProbability(seed.Trial(m.globalIndex(at)), m.plan.Settings.Founders) && c&blocked == 0 {
			id := ids.Trial(m.globalIndex(at))
			m.addBug(at, id, m.world.founderGenome(id), &Lineage{ID: uint64(id), Founded: m.world.tick})
		}
	}
}

func (w *World) founderGenome(id lab.Seed) *genome.Genome {
	if w.plan.Stock != nil {
		return w.plan.Stock
	}
	return genome.Random(w.layout.Layout, id.Stream("genes"))
}

// addBug puts a bug that has no parent in a free cell.
func (m *Map) addBug(at int, id lab.Seed, genes *genome.Genome, lineage *Lineage) {
	m.cells[at] |= hasBug
	energy := int32(m.plan.Settings.FounderEnergy)
	b := bug{position: m.positionOf(at), energy: energy, born: m.world.tick, id: id, lineage: lineage}
	m.world.layout.setGenome(&b, genes)
	m.bugs = append(m.bugs, b)
}
