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
				genomes: map[*Genome]*Genome{}, clans: map[*clan]*clan{}, families: map[*family]*family{},
			}
		}
		r := growers[old.Genes()]
		grown[i] = once(r.genomes, g, r.genome)
	}
	return grown, nil
}

// A grower takes genomes from one layout to another, and grows each shared part once.
type grower struct {
	from, to *Layout
	copies   [][]int32 // by old code, the new codes that looked like it; made when first needed

	genomes  map[*Genome]*Genome
	clans    map[*clan]*clan
	families map[*family]*family
}

func once[T any](done map[*T]*T, part *T, grow func(*T) *T) *T {
	if part != nil && done[part] == nil {
		done[part] = grow(part)
	}
	return done[part]
}

func (r *grower) genome(old *Genome) *Genome {
	g := &Genome{layout: r.to, elders: old.elders}
	if old.clans != nil {
		g.clans = new([clans]*clan)
		for i, c := range old.clans {
			g.clans[i] = once(r.clans, c, r.clan)
		}
	}
	return g
}

func (r *grower) clan(old *clan) *clan {
	var c clan
	for i, f := range old {
		c[i] = once(r.families, f, r.family)
	}
	return &c
}

func (r *grower) family(old *family) *family {
	if r.copies == nil {
		r.copies = make([][]int32, r.from.Genes())
		for code := range r.to.Genes() {
			before := r.to.codeIn(r.from, code)
			r.copies[before] = append(r.copies[before], int32(code))
		}
	}
	var variants []variant
	for _, v := range old.variants {
		for _, code := range r.copies[v.code()] {
			variants = append(variants, newVariant(code, v.action()))
		}
	}
	slices.Sort(variants)
	return newFamily(variants)
}
