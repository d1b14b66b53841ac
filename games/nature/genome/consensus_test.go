package genome

import (
	"slices"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

func TestConsensusEqualsACountOfEveryGene(t *testing.T) {
	layout, err := Base().Grow(AddCell, AddState)
	if err != nil {
		t.Fatal(err)
	}
	genomes := []*Genome{Random(layout, 1), Random(layout, 2)}
	for i := range 20 {
		genomes = append(genomes, genomes[i+1].Child(genomes[i/2], 300, lab.Seed(i)))
	}
	counts := make([][actionCount]int, layout.Genes())
	for _, g := range genomes {
		for position, action := range g.Genes() {
			counts[position][action]++
		}
	}
	got, err := Consensus(layout, genomes)
	if err != nil {
		t.Fatal(err)
	}
	for position, action := range got.Genes() {
		if byAction := counts[position][:]; int(action) != slices.Index(byAction, slices.Max(byAction)) {
			t.Fatalf("gene %d is %d, but its counts are %v", position, action, byAction)
		}
	}
	if _, err := Consensus(Base(), genomes); err == nil {
		t.Error("genomes of another layout were accepted")
	}
}
