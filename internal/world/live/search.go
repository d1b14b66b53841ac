package live

import (
	"iter"

	"github.com/ludoprobe/ludoprobe/games/nature"
)

// A Search is for a bug near a cell, since the one that a viewer points at has often moved on.
type Search struct {
	Map, X, Y int
	Within    int    // steps from the cell
	ID        uint64 // if not 0, only this bug will do, wherever it is on the map
	Lineage   uint64 // if not 0, only a bug of this lineage will do
	Player    string // if not empty, only one of this player's
}

// A Sighting is a bug as it was at one tick.
type Sighting struct {
	nature.Bug
	Tick int
}

// Nearest returns the best fit among some bugs of a map. The best of several parts' best is the map's.
func (s Search) Nearest(plan nature.MapPlan, bugs iter.Seq[nature.Bug]) (best nature.Bug, found bool) {
	least := s.Within
	for bug := range bugs {
		if s.ID != 0 {
			if bug.ID == s.ID {
				return bug, true
			}
			continue
		}
		if s.Lineage != 0 && bug.Lineage.ID != s.Lineage || s.Player != "" && bug.Lineage.Player != s.Player {
			continue
		}
		steps := apart(bug.X, s.X, plan.Width) + apart(bug.Y, s.Y, plan.Height)
		if steps < least || steps == least && (!found || bug.ID < best.ID) {
			best, least, found = bug, steps, true
		}
	}
	return best, found
}

// apart is the shorter way round the torus.
func apart(a, b, size int) int {
	straight := max(a-b, b-a)
	return min(straight, size-straight)
}
