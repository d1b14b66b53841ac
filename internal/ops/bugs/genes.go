package bugs

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// genes is a genome in a result, under the same keys as in its file.
type genes struct {
	Added []genome.Growth `json:"added,omitempty"`
	Genes string          `json:"genes"`

	bug *genome.Genome
}

func genesOf(bug *genome.Genome) genes {
	return genes{bug.Layout().History(), bug.String(), bug}
}

func senses(layout *genome.Layout) string {
	return fmt.Sprintf("%s, for %d cells in %d states", render.Count(layout.Genes(), "gene"), layout.Cells(), layout.States())
}
