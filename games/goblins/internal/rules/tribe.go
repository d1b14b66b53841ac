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

// Research adds a week's points: the square root of what the villagers spend, at that rate.
func (s *Science) Research(villagers Census, rate float64) {
	s.Points += math.Sqrt(villagers.population() * rate)
}

// Due returns the points at which the next level is reached. For level L that is 1000 × (2^L − 1).
func (s *Science) Due() float64 {
	return float64(1000*(int64(2)<<s.Level-1)) - Tolerance
}

// Rise takes every level that is due, and reports whether there was one.
func (s *Science) Rise() (rose bool) {
	for ; s.Points >= s.Due(); s.Level++ {
		rose = true
	}
	return rose
}

// rate is what a village spends on a share for each goblin: its budget is (10 + civil level)%.
func (t *Tribe) rate(share int) float64 {
	return float64((10+t.Civil.Level)*share) / (100 * 100)
}

// TechRate times a village's population is what it spends on military science.
func (t *Tribe) TechRate() float64 { return t.rate(t.Shares.Tech) }

// GrowthRate times a village's population is its own growth, and what it spends on civil science.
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

// Reach is the farthest distance at which the tribe has any power.
func (t *Tribe) Reach() int {
	reach := Melee
	for reach < Catapults && t.Power(reach+1) > 0 {
		reach++
	}
	return reach
}
