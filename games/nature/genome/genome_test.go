package genome

import (
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/lab"
)

// breedPopulation breeds a population from two founders.
func breedPopulation(layout *Layout, size int, seed lab.Seed) []*Genome {
	random := seed.Rand()
	genomes := []*Genome{Random(layout, seed.Stream("mother")), Random(layout, seed.Stream("father"))}
	for i := len(genomes); i < size; i++ {
		genomes = append(genomes, genomes[random.IntN(i)].Child(genomes[random.IntN(i)], random.IntN(4), seed.Trial(i)))
	}
	return genomes
}

func randomSmallLayout(t *rapid.T) *Layout {
	history := rapid.SampledFrom([][]Growth{nil, {AddCell}, {AddState}, {AddCell, AddState}}).Draw(t, "history")
	return must(Base().Grow(history...))
}

func TestAChildHasItsParentsGenesButForMutations(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := lab.Seed(rapid.Uint64().Draw(t, "seed"))
		layout := randomSmallLayout(t)
		mother, father := Random(layout, seed).Child(nil, 100, seed), Random(layout, ^seed).Child(nil, 100, ^seed)
		hers, his := mother.Genes(), father.Genes()
		crossed, mutant := mother.Child(father, 0, seed).Genes(), mother.Child(father, 1, seed).Genes()
		var onlyHers, onlyHis, mutated int
		for i, gene := range crossed {
			switch {
			case gene != hers[i] && gene != his[i]:
				t.Fatalf("gene %d is from neither parent", i)
			case gene != his[i]:
				onlyHers++
			case gene != hers[i]:
				onlyHis++
			}
			if mutant[i] != gene {
				mutated++
			}
		}
		if mutated != 1 || min(onlyHers, onlyHis) < len(crossed)/8 {
			t.Fatalf("%d genes are hers, %d his and %d mutated", onlyHers, onlyHis, mutated)
		}
		if !slices.Equal(mother.Genes(), hers) || !slices.Equal(father.Genes(), his) {
			t.Fatal("a parent changed")
		}
	})
}

func TestEqualAndHashDependOnlyOnGenes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := lab.Seed(rapid.Uint64().Draw(t, "seed"))
		layout := randomSmallLayout(t)
		g := breedPopulation(layout, 30, seed)[29].Child(nil, 500, seed)
		if twin := must(New(layout, g.Genes())); !twin.Equal(g) || twin.Hash() != g.Hash() {
			t.Fatal("the same genes make another genome")
		}
		if mutant := g.Child(nil, 1, ^seed); mutant.Equal(g) || mutant.Hash() == g.Hash() {
			t.Fatal("a mutant passes for its parent")
		}
	})
}

func TestRelativesShareMemory(t *testing.T) {
	const size = 5000
	largest := must(Base().Grow(AddCell, AddCell, AddCell, AddCell, AddState))
	held := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := held()
	genomes := breedPopulation(largest, size, 1)
	if each := (held() - before) / size; each > 2000 {
		t.Errorf("a genome of %d genes takes %d bytes", largest.Genes(), each)
	}
	if each := len(must(Encode(largest, genomes))) / size; each > 200 {
		t.Errorf("a genome of %d genes is encoded in %d bytes", largest.Genes(), each)
	}
}
