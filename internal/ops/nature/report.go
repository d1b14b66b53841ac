package nature

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A report summarises a world's current state.
type report struct {
	Tick      int         `json:"tick"`
	Hash      string      `json:"hash"`
	Seed      lab.Seed    `json:"seed"`
	Rule      string      `json:"rule"`
	Actions   int         `json:"actions"`
	Cells     int         `json:"cells"`
	States    int         `json:"states"`
	GeneCount int         `json:"gene_count"`
	Maps      []mapReport `json:"maps"`
}

type mapReport struct {
	nature.MapPlan
	Trees    int `json:"trees"`
	Bugs     int `json:"bugs"`
	Lineages int `json:"lineages"`
	nature.Tally
	ExtinctAt []int             `json:"extinct_at,omitempty"`
	Appetites *nature.Appetites `json:"appetites,omitempty"`
}

func newReport(world *nature.World) report {
	plan, layout := world.Plan(), world.Layout()
	r := report{
		Tick: world.Tick(), Hash: world.Hash(), Seed: plan.Seed, Rule: plan.Rule.String(), Actions: world.Actions(),
		Cells: layout.Cells(), States: layout.States(), GeneCount: layout.Genes(),
	}
	for _, m := range world.Maps() {
		c := m.Census()
		r.Maps = append(r.Maps, mapReport{
			MapPlan:   m.Plan(),
			Trees:     c.Trees,
			Bugs:      c.Bugs,
			Lineages:  c.Lineages,
			Tally:     c.Tally,
			ExtinctAt: m.Extinctions(),
		})
	}
	return r
}

func (r report) Text() string {
	table := render.NewTable("<Map", "Size", "Trees", "Bugs", "Lineages", "Births", "<Own settings")
	var notes strings.Builder
	for _, m := range r.Maps {
		table.Add(m.Name, fmt.Sprint(m.Width, " × ", m.Height), render.Number(m.Trees, 0), render.Number(m.Bugs, 0),
			render.Number(m.Lineages, 0), render.Number(m.Births, 0), m.changedSettings())
		notes.WriteString(m.notes())
	}
	return fmt.Sprintf("Tick %s of the world of seed %d, after %s by players\n\n%s\n%s"+
		"Bugs see %d cells in %d states, and have %s.\nHash: %s\n",
		render.Number(r.Tick, 0), r.Seed, render.Count(r.Actions, "action"), table, &notes,
		r.Cells, r.States, render.Count(r.GeneCount, "gene"), r.Hash)
}

// changedSettings lists the settings that differ from the defaults.
func (m mapReport) changedSettings() string {
	defaults := nature.NewPlan(0, "meadow").Maps[0].Settings.Texts()
	changed := slices.DeleteFunc(m.Settings.Texts(), func(text string) bool { return slices.Contains(defaults, text) })
	return strings.Join(changed, " ")
}

func (m mapReport) notes() (text string) {
	if len(m.ExtinctAt) > 0 {
		text = fmt.Sprintf("The bugs of %s died out %s, last at tick %s.\n",
			m.Name, render.Count(m.Extinctions, "time"), render.Number(m.ExtinctAt[len(m.ExtinctAt)-1], 0))
	}
	if a := m.Appetites; a != nil {
		text += fmt.Sprintf("In 1,000 actions, a bug of %s eats %s trees, and a founder %s.\n",
			m.Name, render.Number(1000*a.Living, 1), render.Number(1000*a.Founders, 1))
	}
	return text
}
