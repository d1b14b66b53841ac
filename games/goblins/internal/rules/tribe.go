package rules

import "math"

// Shares say how a village splits its budget, in whole percentages.
type Shares struct{ Tech, Exp, Eco int }

// A Tribe is a tribe's starting cell, its strategy and the current state of its science.
type Tribe struct {
	X, Y       int
	Shares     Shares // the current shares
	NewShares  Shares // these replace Shares at the start of SwitchWeek
	SwitchWeek int

	Civil, Military Science
}

// Science is a tribe's progress in one of its two technologies.
type Science struct {
	Points float64
	Level  int
}

// Research adds one week's points: the square root of the spending, which is villagers × rate.
func (s *Science) Research(villagers VillagerCount, rate float64) {
	s.Points += math.Sqrt(villagers.population() * rate)
}

// NextLevelPoints returns the total points that the next level needs. For level L that is 1000 × (2^L − 1).
func (s *Science) NextLevelPoints() float64 {
	return float64(1000*(int64(2)<<s.Level-1)) - Tolerance
}

// LevelUp raises the level as far as the points allow, and reports whether it changed.
func (s *Science) LevelUp() (changed bool) {
	for s.Points >= s.NextLevelPoints() {
		s.Level++
		changed = true
	}
	return changed
}

// rate returns what a village spends on a share, for each unit of its population.
// A village's budget is (10 + civil level)% of its population.
func (t *Tribe) rate(share int) float64 {
	return float64((10+t.Civil.Level)*share) / (100 * 100)
}

// TechRate times a village's population is what it spends on military science.
func (t *Tribe) TechRate() float64 { return t.rate(t.Shares.Tech) }

// GrowthRate times a village's population is both its growth and what it spends on civil science.
func (t *Tribe) GrowthRate() float64 { return t.rate(t.Shares.Eco) }

// PushRate times a village's population is its push in each direction.
func (t *Tribe) PushRate() float64 { return t.rate(t.Shares.Exp) / Directions }

// Cap returns the maximum population of one of the tribe's cells.
func (t *Tribe) Cap() float64 { return float64(100 * (t.Civil.Level + 1)) }

// Power times a village's push is the damage that it does to an enemy cell at the given distance.
func (t *Tribe) Power(distance int) int {
	level := t.Military.Level
	switch distance {
	case Melee:
		return level + 1
	case Archers:
		return level
	default:
		return max(level-2, 0)
	}
}

// Reach returns the greatest distance at which the tribe does damage.
func (t *Tribe) Reach() int {
	reach := Melee
	for reach < Catapults && t.Power(reach+1) > 0 {
		reach++
	}
	return reach
}
