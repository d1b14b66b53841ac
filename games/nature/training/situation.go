package training

import "github.com/ludoprobe/ludoprobe/games/nature/genome"

// A situation is one that a bug can meet on the grid: 128 of the 243, or 832 if it sees nine cells.
type situation struct {
	code     int // in the genome's layout
	view     view
	outcomes [genome.RandomMove + 1]outcomes // by action
}

// A view numbers a situation so that eating flips one bit: it is the region of the grid, which
// tells where the walls are, then a bit for each cell in sight that has food, then two clear bits.
type view uint16

const moveBits = 2 // those clear bits, which a random move's direction is put in

// regions are a place in each of the grid's corners, sides and middle.
var regions = [...]int{0, 1, gridSide - 1}

func emptyView(x, y, cells int) view {
	band := func(at int) int { return min(at, 1) + at/(gridSide-1) }
	return view(band(y)*len(regions)+band(x)) << cells << moveBits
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
		s.outcomes[direction], s.outcomes[genome.RandomMove][direction] = fixedOutcome(result), result
	}
	s.outcomes[genome.Eat] = fixedOutcome(pointsOutcome(g.missPoints))
	if seen[0] == genome.Food {
		s.outcomes[genome.Eat] = fixedOutcome(pointsOutcome(mealPoints))
	}
	return s, true
}
