package training

import "github.com/ludoprobe/ludoprobe/games/nature/genome"

// An outcome is what an action does, packed so that one addition applies it: points in the upper
// half, and a step in the lower. A sum of outcomes is a bug's whole state, its score and its place.
type outcome int64

// outcomes has one for each direction that a random move could take.
type outcomes [len(moves)]outcome

func fixedOutcome(o outcome) outcomes { return outcomes{o, o, o, o} }

func pointsOutcome(points int) outcome       { return outcome(points) << 32 }
func moveOutcome(move genome.Offset) outcome { return outcome(move.Y*rowBytes + move.X*viewBytes) }

func (o outcome) offset() uint16 { return uint16(o) }
func (o outcome) points() int    { return int(o >> 32) }

// meals is 1 for an action that ate food, and 0 for any other.
func (o outcome) meals() uint32 {
	if o == pointsOutcome(mealPoints) {
		return 1
	}
	return 0
}

// isWasted reports whether an action leaves the bug and the food as they were.
func (o outcome) isWasted() bool { return o.offset() == 0 && o.meals() == 0 }
