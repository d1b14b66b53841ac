package training

import (
	"bytes"
	"os"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// mitchell returns one of the two genomes in Melanie Mitchell's Complexity: A Guided Tour (2009).
func mitchell(which string) *genome.Genome {
	var genes []genome.Action
	for _, digit := range bytes.TrimSpace(must(os.ReadFile("testdata/mitchell-" + which + ".txt"))) {
		genes = append(genes, genome.Action(digit-'0'))
	}
	return must(genome.New(genome.Base(), genes))
}
