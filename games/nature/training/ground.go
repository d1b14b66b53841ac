package training

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A strategy is the part of a genome that training uses: one gene for each situation that can occur on the grid.
type strategy []genome.Action

// A ground is a preset's rules, with the situations that a bug of one genome layout can meet under them.
type ground struct {
	rules
	layout     *genome.Layout
	sight      []genome.Offset
	situations []situation
	indexOf    map[view]int // the index in situations of each view
}

// A groundSpec is the serializable description from which a worker builds a ground.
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

// allowedActions lists the actions that each gene of a strategy may have. If hint is true, it leaves out the useless
// ones: staying, walking into a wall, and eating where there is no food.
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
			return fault.Newf("gene %d is %d, and the coin eater can neither stay (4) nor move at random (6); "+
				"train the genome on that preset first",
				g.layout.Position(s.code), action)
		}
	}
	return nil
}

// genomeOf returns a genome with the strategy's genes. The genes of all other situations come from rest.
func (g *ground) genomeOf(genes strategy, rest []genome.Action) (*genome.Genome, error) {
	all := slices.Clone(rest)
	for i, s := range g.situations {
		all[g.layout.Position(s.code)] = genes[i]
	}
	return genome.New(g.layout, all)
}

// A situation is what a bug sees. Of the 243 in the base layout, 128 can occur on the grid; with nine cells, 832 can.
type situation struct {
	code     int // in the genome's layout
	view     view
	outcomes [genome.RandomMove + 1]outcomes // by action
}

// A view encodes a situation so that eating flips one bit. From the high bits down, it holds the region of the grid
// (which determines the walls), a bit for each visible cell that has food, and two zero bits.
type view uint16

const moveBits = 2 // the low bits of a view, where the simulator puts a random move's direction

// regions has one coordinate from each of the three parts of an axis: the first cell, the middle and the last cell.
var regions = [...]int{0, 1, gridSide - 1}

func emptyView(x, y, cells int) view {
	region := func(at int) int { return min(at, 1) + at/(gridSide-1) }
	return view(region(y)*len(regions)+region(x)) << cells << moveBits
}

func foodBit(cell int) view { return 1 << cell << moveBits }

func (g *ground) situationAt(x, y int, food view) (s situation, possible bool) {
	seen := make([]genome.State, len(g.sight))
	for cell, offset := range g.sight {
		wall, hasFood := isWall(x+offset.X, y+offset.Y), food&foodBit(cell) != 0
		switch {
		case wall && hasFood:
			return s, false
		case wall:
			seen[cell] = genome.Blocked
		case hasFood:
			seen[cell] = genome.Food
		}
	}
	s.code, s.view = g.layout.Code(seen), emptyView(x, y, len(g.sight))|food
	for direction, move := range moves {
		result := moveOutcome(move)
		if isWall(x+move.X, y+move.Y) {
			result = pointsOutcome(g.wallPoints)
		}
		s.outcomes[direction] = fixedOutcome(result)
		s.outcomes[genome.RandomMove][direction] = result
	}
	s.outcomes[genome.Eat] = fixedOutcome(pointsOutcome(g.missPoints))
	if seen[0] == genome.Food {
		s.outcomes[genome.Eat] = fixedOutcome(pointsOutcome(mealPoints))
	}
	return s, true
}
