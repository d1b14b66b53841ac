package genome_test

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
)

func ExampleNew() {
	layout := genome.Base()
	seen := []genome.State{genome.Food, genome.Blocked, genome.Empty, genome.Empty, genome.Blocked}
	code := layout.Code(seen) // on food, in the north-west corner

	genes := make([]genome.Action, layout.Genes())
	genes[layout.Position(code)] = genome.Eat
	g, _ := genome.New(layout, genes)
	fmt.Println(code, g.Action(code) == genome.Eat)
	// Output: 169 true
}

func ExampleGenome_Child() {
	mother, father := genome.Random(genome.Base(), 1), genome.Random(genome.Base(), 2)
	child := mother.Child(father, 2, 3)
	fmt.Println(child.Equal(mother), child.Hash() == mother.Child(father, 2, 3).Hash())
	// Output: false true
}

func ExampleGrow() {
	old := genome.Random(genome.Base(), 1)
	layout, _ := old.Layout().Grow(genome.AddCell, genome.AddState)
	grown, _ := genome.Grow(layout, old)
	fmt.Println(layout.Cells(), layout.States(), layout.Genes(), layout.Sight()[5])
	fmt.Println(grown[0].String()[:243] == old.String())
	// Output:
	// 6 4 4096 {1 -1}
	// true
}

func ExampleEncode() {
	founder := genome.Random(genome.Base(), 1)
	data, _ := genome.Encode(founder.Layout(), []*genome.Genome{founder, founder.Child(nil, 1, 2)})
	_, genomes, _ := genome.Decode(data)
	fmt.Println(len(genomes), genomes[0].Equal(founder))
	// Output: 2 true
}
