package genome

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

// BenchmarkChild breeds relatives with two mutations a birth. The baseline only copies a byte for each gene.
func BenchmarkChild(b *testing.B) {
	for _, layout := range []*Layout{Base(), must(Base().Grow(AddCell, AddCell, AddCell, AddCell, AddState))} {
		genomes := breedPopulation(layout, 1000, 1)
		b.Run(fmt.Sprint(layout.Genes(), "/shared"), func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				genomes[i%1000].Child(genomes[(i+1)%1000], 2, lab.Seed(i))
			}
		})
		b.Run(fmt.Sprint(layout.Genes(), "/copied"), func(b *testing.B) {
			b.ReportAllocs()
			for genes := genomes[0].Genes(); b.Loop(); {
				genes = slices.Clone(genes)
			}
		})
	}
}
