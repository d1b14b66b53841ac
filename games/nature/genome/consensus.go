package genome

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Consensus returns the genome that has, at each position, the most common action among some genomes.
// A tie goes to the lowest action. The genomes must all have the given layout.
func Consensus(layout *Layout, genomes []*Genome) (*Genome, error) {
	if slices.ContainsFunc(genomes, func(g *Genome) bool { return !g.layout.Equal(layout) }) {
		return nil, fault.Newf("genomes of different layouts have no consensus; grow them first")
	}
	// Reading every gene of every genome is slow in a large layout, so this counts the base genes,
	// and then corrects the counts for the overrides. Relatives share those, and each is read once.
	type variant struct {
		action    Action
		overrides *overrideList
	}
	genes := make([]Action, layout.Genes())
	counts := make([][actionCount]int32, layout.Genes()) // by code
	for base, codes := range layout.codesByBase {
		var baseCounts [actionCount]int32
		carriers := map[variant]int32{}
		for _, g := range genomes {
			baseCounts[g.baseGene(base)]++
			carriers[variant{g.baseGene(base), g.overrides(base)}]++
		}
		for _, code := range codes {
			counts[code] = baseCounts
		}
		for v, count := range carriers {
			for _, gene := range valueOrZero(v.overrides).items {
				counts[gene.code()][v.action] -= count
				counts[gene.code()][gene.action()] += count
			}
		}
		for _, code := range codes {
			byAction := counts[code][:]
			genes[layout.positions[code]] = Action(slices.Index(byAction, slices.Max(byAction)))
		}
	}
	return New(layout, genes)
}
