package genome

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Grow returns the genomes in a layout that sees at least as much as each of theirs. Every bug
// behaves as before, and if the layout grew from its own, every old gene keeps its position.
// Grow a population in one call, so that relatives go on sharing what they have in common.
func Grow(layout *Layout, genomes ...*Genome) ([]*Genome, error) {
	growers := map[int]*grower{} // by the number of genes, which tells the cells and states
	grown := make([]*Genome, len(genomes))
	for i, g := range genomes {
		old := g.layout
		if old.cells > layout.cells || old.states > layout.states {
			return nil, fault.Newf("a genome that sees %d cells in %d states cannot shrink to %d cells in %d states",
				old.cells, old.states, layout.cells, layout.states)
		}
		if growers[old.Genes()] == nil {
			growers[old.Genes()] = &grower{
				from: old, to: layout,
				genomes: map[*Genome]*Genome{}, groups: map[*listGroup]*listGroup{}, lists: map[*overrideList]*overrideList{},
			}
		}
		r := growers[old.Genes()]
		grown[i] = memoized(r.genomes, g, r.growGenome)
	}
	return grown, nil
}

// A grower takes genomes from one layout to another, and grows each shared part once.
type grower struct {
	from, to *Layout
	copies   [][]int32 // by old code, the new codes that looked like it; made when first needed

	genomes map[*Genome]*Genome
	groups  map[*listGroup]*listGroup
	lists   map[*overrideList]*overrideList
}

func memoized[T any](done map[*T]*T, part *T, grow func(*T) *T) *T {
	if part != nil && done[part] == nil {
		done[part] = grow(part)
	}
	return done[part]
}

func (r *grower) growGenome(old *Genome) *Genome {
	g := &Genome{layout: r.to, baseGenes: old.baseGenes}
	if old.groups != nil {
		g.groups = new([groupCount]*listGroup)
		for i, c := range old.groups {
			g.groups[i] = memoized(r.groups, c, r.growGroup)
		}
	}
	return g
}

func (r *grower) growGroup(old *listGroup) *listGroup {
	var c listGroup
	for i, f := range old {
		c[i] = memoized(r.lists, f, r.growList)
	}
	return &c
}

func (r *grower) growList(old *overrideList) *overrideList {
	if r.copies == nil {
		r.copies = make([][]int32, r.from.Genes())
		for code := range r.to.Genes() {
			before := r.to.codeIn(r.from, code)
			r.copies[before] = append(r.copies[before], int32(code))
		}
	}
	var items []override
	for _, v := range old.items {
		for _, code := range r.copies[v.code()] {
			items = append(items, newOverride(code, v.action()))
		}
	}
	slices.Sort(items)
	return newOverrideList(items)
}
