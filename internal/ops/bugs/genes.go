package bugs

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// genomeFields is a genome in a result, under the same keys as in its file.
type genomeFields struct {
	Added []genome.Growth `json:"added,omitempty"`
	Genes string          `json:"genes"`

	genome *genome.Genome
}

func newGenomeFields(bug *genome.Genome) genomeFields {
	return genomeFields{bug.Layout().History(), bug.String(), bug}
}

func describeLayout(layout *genome.Layout) string {
	return fmt.Sprintf("%s, for %d cells in %d states",
		render.Count(layout.Genes(), "gene"), layout.Cells(), layout.States())
}
