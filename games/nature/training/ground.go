package training

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A strategy is the genes that matter on the grid: one for each of its situations.
type strategy []genome.Action

// A ground is a preset's rules as they apply to one layout.
type ground struct {
	rules
	layout     *genome.Layout
	sight      []genome.Offset
	situations []situation
	indexOf    map[view]int // each view's place among them
}

// A groundSpec names a ground to a worker.
type groundSpec struct {
	Preset  Preset
	History []genome.Growth
}

func (v groundSpec) open() (*ground, error) {
	r, err := v.Preset.rules()
	if err != nil {
		return nil, err
	}
	layout, err := genome.Base().Grow(v.History...)
	if err != nil {
		return nil, err
	}
	g := &ground{rules: r, layout: layout, sight: layout.Sight(), indexOf: map[view]int{}}
	for _, y := range regions {
		for _, x := range regions {
			for food := range 1 << len(g.sight) {
				if s, possible := g.situationAt(x, y, view(food<<moveBits)); possible {
					g.indexOf[s.view] = len(g.situations)
					g.situations = append(g.situations, s)
				}
			}
		}
	}
	return g, nil
}

// allowedActions lists the actions that each gene of a strategy may have. The hint rules out those that
// can do no good: staying, walking into a wall and eating nothing.
func (g *ground) allowedActions(hint bool) [][]genome.Action {
	lists := make([][]genome.Action, len(g.situations))
	for i, s := range g.situations {
		lists[i] = slices.DeleteFunc(slices.Clone(g.legalActions), func(action genome.Action) bool {
			return hint && action != genome.RandomMove && s.outcomes[action][0].isWasted()
		})
	}
	return lists
}

func (g *ground) strategyOf(bug *genome.Genome) strategy {
	genes := make(strategy, len(g.situations))
	for i, s := range g.situations {
		genes[i] = bug.Action(s.code)
	}
	return genes
}

// check refuses a genome that could be asked for an action that the rules do not have.
func (g *ground) check(bug *genome.Genome) error {
	for _, s := range g.situations {
		if action := bug.Action(s.code); !slices.Contains(g.legalActions, action) {
			return fault.Newf("gene %d is %d, and the coin eater can neither stay (4) nor move at random (6); train the genome on that preset first",
				g.layout.Position(s.code), action)
		}
	}
	return nil
}

// genomeOf returns a genome that follows a strategy on the grid, and elsewhere has the rest of the genes.
func (g *ground) genomeOf(genes strategy, rest []genome.Action) (*genome.Genome, error) {
	all := slices.Clone(rest)
	for i, s := range g.situations {
		all[g.layout.Position(s.code)] = genes[i]
	}
	return genome.New(g.layout, all)
}
