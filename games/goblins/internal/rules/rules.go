// Package rules is the reference implementation of Goblin Wars. It follows docs/guides/goblins.md step by
// step, and visits every cell every week. Start reading at [World.PlayWeek].
//
// Package kernel is the optimised implementation, and must give bit-identical results. To make that
// possible, sums here are taken in a fixed order, and every product that is added to something is an
// explicit math.FMA, which rounds the same way on all processors.
package rules

import "math"

const (
	// Tolerance absorbs rounding error at every threshold, so that a hundred pushes of 0.1 make a village.
	Tolerance = 1e-9
	// VillageSize is the population at which a colony becomes a village. A tribe's first village has this size.
	VillageSize = 10
	// Nobody is the owner of an empty cell.
	Nobody = -1
)

// The four directions from a cell. The opposite of direction d is d^1.
const (
	West = iota
	East
	North
	South
	Directions // how many there are
)

// The weapons. Each one's value is the distance at which it hits.
const (
	Melee = iota + 1
	Archers
	Catapults
)

// IsVillage reports whether a cell with the given population has a budget.
func IsVillage(population float64) bool { return population >= VillageSize-Tolerance }

// A VillagerCount is the total population of some villages, as a fixed-point number with 30 fractional bits.
// Integer sums do not depend on their order, so a total that is updated incrementally equals one that is
// computed from scratch. The largest game has a population under 2^34, which fits.
type VillagerCount uint64

// FixedPointBias is the float64 whose last mantissa bit is worth 2^-30. Adding a population to it rounds
// that population to a VillagerCount, which is left in the low bits of the sum.
const FixedPointBias = 1 << 22

// CountVillagers converts one cell's population to a VillagerCount. A colony has no budget, so it counts as 0.
func CountVillagers(population float64) VillagerCount {
	if !IsVillage(population) {
		return 0
	}
	return VillagerCount(math.Float64bits(population+FixedPointBias) - math.Float64bits(FixedPointBias))
}

func (c VillagerCount) population() float64 { return float64(c) / (1 << 30) }

// A Neighbour is the part of a cell's state that affects other cells during a week.
type Neighbour struct {
	Owner int
	Push  float64 // 0 unless the cell is a village
}

// A Ring is the four cells at one distance from a centre cell, indexed by direction.
type Ring [Directions]Neighbour

// TotalPush returns the sum of one tribe's pushes in the ring.
func (r *Ring) TotalPush(tribe int) (sum float64) {
	for _, from := range r {
		if from.Owner == tribe {
			sum += from.Push
		}
	}
	return sum
}

// Strongest returns the two tribes with the largest total pushes, and the difference between those totals.
// Either tribe may be Nobody.
func (r *Ring) Strongest() (strongest, runnerUp int, lead float64) {
	strongest, runnerUp = Nobody, Nobody
	var strongestPush, runnerUpPush float64
	for _, from := range r {
		if from.Push == 0 || from.Owner == strongest {
			continue
		}
		push := r.TotalPush(from.Owner)
		switch {
		case push > strongestPush:
			runnerUp, runnerUpPush = strongest, strongestPush
			strongest, strongestPush = from.Owner, push
		case push > runnerUpPush:
			runnerUp, runnerUpPush = from.Owner, push
		}
	}
	return strongest, runnerUp, strongestPush - runnerUpPush
}

// Damage returns the population that the centre cell, owned by victim, loses to the ring at the given distance.
func (r *Ring) Damage(victim, distance int, tribes []Tribe) (damage float64) {
	for _, from := range r {
		if from.Owner != victim && from.Push > 0 {
			damage = math.FMA(from.Push, float64(tribes[from.Owner].Power(distance)), damage)
		}
	}
	return damage
}
