package rules

import "math"

// Shares say how a village splits its budget, in whole percentages.
type Shares struct{ Tech, Exp, Eco int }

// A Tribe is a strategy, a home, and what its science has reached.
type Tribe struct {
	X, Y       int
	Shares     Shares // those in force
	NewShares  Shares
	SwitchWeek int

	Civil, Military Science
}

// Science is one of a tribe's two technologies.
type Science struct {
	Points float64
	Level  int
}

// Due reports whether the points pay for the next level. Level L is reached at 1000 × (2^L − 1).
func (s *Science) Due() bool {
	return s.Points+Tolerance >= float64(1000*(int64(2)<<s.Level-1))
}

// Rise takes every level that is due, and reports whether there was one.
func (s *Science) Rise() (rose bool) {
	for ; s.Due(); s.Level++ {
		rose = true
	}
	return rose
}

// rate is what a village spends on a share for each goblin: its budget is (10 + civil level)%.
func (t *Tribe) rate(share int) float64 {
	return float64((10+t.Civil.Level)*share) / (100 * 100)
}

// GrowthRate times a village's population is its own growth.
func (t *Tribe) GrowthRate() float64 { return t.rate(t.Shares.Eco) }

// PushRate times a village's population is its push in each direction.
func (t *Tribe) PushRate() float64 { return t.rate(t.Shares.Exp) / Directions }

// Cap is the largest population that a cell of the tribe can have.
func (t *Tribe) Cap() float64 { return float64(100 * (t.Civil.Level + 1)) }

// Power times a village's push is what it takes from an enemy cell at that distance.
func (t *Tribe) Power(distance int) int {
	switch m := t.Military.Level; distance {
	case Melee:
		return m + 1
	case Archers:
		return m
	default:
		return max(m-2, 0)
	}
}

// Research returns the points that the tribe's villages earn in a week.
func (t *Tribe) Research(villagers Census) (civil, military float64) {
	population := villagers.population()
	return math.Sqrt(population * t.rate(t.Shares.Eco)), math.Sqrt(population * t.rate(t.Shares.Tech))
}
