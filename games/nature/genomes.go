package nature

import (
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// genomes returns Plan.Stock, if there is one, and then each bug's genome.
func (w *World) genomes() []*genome.Genome {
	genomes := make([]*genome.Genome, 0, 1+w.Population())
	if w.plan.Stock != nil {
		genomes = append(genomes, w.plan.Stock)
	}
	for _, m := range w.maps {
		for i := range m.bugs {
			genomes = append(genomes, m.bugs[i].genome)
		}
	}
	return genomes
}

// setGenomes replaces the layout and every genome. The genomes must be in the order that World.genomes returns.
func (w *World) setGenomes(layout *genome.Layout, genomes []*genome.Genome) {
	if layout != w.layout.Layout {
		w.layout = newCacheLayout(layout)
	}
	if len(genomes) > w.Population() {
		w.plan.Stock, genomes = genomes[0], genomes[1:]
	}
	for _, m := range w.maps {
		for i := range m.bugs {
			w.layout.setGenome(&m.bugs[i], genomes[i])
		}
		genomes = genomes[len(m.bugs):]
	}
}

func (w *World) prepareGrowth(a Action) (func(), error) {
	if genes := w.layout.Genes(); a.FromGenes != 0 && a.FromGenes != genes {
		return nil, fault.InField("from_genes", fault.Newf(
			"nothing was changed, because the genomes now have %d genes and not %d; check their senses and choose again",
			genes, a.FromGenes))
	}
	layout, err := w.layout.Grow(a.Growth...)
	if err != nil {
		return nil, err
	}
	grown, err := genome.Grow(layout, w.genomes()...)
	return func() { w.setGenomes(layout, grown) }, err
}

// A Portrait describes a living lineage.
type Portrait struct {
	Lineage
	Map  string
	Bugs int
	// Genome has, at each position, the gene that is commonest among the lineage's bugs.
	// That leaves out the recent mutations that any one of them carries.
	Genome *genome.Genome
}

// Commonest describes the lineage with the most bugs on the named map, or on any map if the name is empty.
func (w *World) Commonest(mapName string) (Portrait, error) {
	maps := w.maps
	if mapName != "" {
		i, err := w.plan.mapIndex(mapName)
		if err != nil {
			return Portrait{}, err
		}
		maps = maps[i : i+1]
	}
	var best Portrait
	var home *Map
	for _, m := range maps {
		for lineage, size := range m.lineageSizes() {
			if size > best.Bugs || size == best.Bugs && lineage.ID < best.ID {
				best, home = Portrait{Lineage: *lineage, Map: m.plan.Name, Bugs: size}, m
			}
		}
	}
	if home == nil {
		return Portrait{}, w.errNoLineage()
	}
	var err error
	best.Genome, err = genome.Consensus(w.Layout(), home.sampleGenomes(best.ID, best.Bugs, 0))
	return best, err
}

// sampleGenomes returns the genomes of up to 250 of a lineage's bugs, evenly spaced in the order of their cells. Size
// is the lineage's population on the whole map. Seen is how many of those are in the zones above this one.
func (m *Map) sampleGenomes(lineage uint64, size, seen int) (samples []*genome.Genome) {
	const maxSamples = 250
	m.sortBugs()
	for _, b := range m.bugs {
		if b.lineage.ID != lineage {
			continue
		}
		seen++
		if seen%((size-1)/maxSamples+1) == 0 {
			samples = append(samples, b.genome)
		}
	}
	return samples
}

func (w *World) errNoLineage() error {
	return fault.Newf("no bug is alive at tick %d, so there is no lineage", w.tick)
}
