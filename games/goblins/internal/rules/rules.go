// Package rules is Goblin Wars as written: docs/guides/goblins.md, step for step.
//
// Its World is the reference that the tuned kernel must equal to the last bit. For that, sums are
// taken in a fixed order, and every product that is added to something is an explicit math.FMA,
// which rounds alike on all processors.
package rules

import "math"

const (
	// Tolerance is allowed at every threshold, so that a hundred pushes of 0.1 make a village.
	Tolerance = 1e-9
	// VillageSize is the population at which a colony becomes a village, and at which a tribe starts.
	VillageSize = 10
	// Nobody is the owner of an empty cell.
	Nobody = -1
)

// The four straight lines from a cell. Opposite directions differ in their last bit.
const (
	West = iota
	East
	North
	South
	Directions
)

// The distances at which a village can hit.
const (
	Melee = iota + 1
	Archers
	Catapults
)

// IsVillage reports whether a cell with that population has a budget.
func IsVillage(population float64) bool { return population >= VillageSize-Tolerance }

// A Pusher is a cell as others feel it during a week. Only a village has any push.
type Pusher struct {
	Owner int
	Push  float64
}

// A Ring is the four cells at one distance from a cell, by direction.
type Ring [Directions]Pusher

// Pushes returns the sum of one tribe's pushes.
func (r *Ring) Pushes(tribe int) (sum float64) {
	for _, from := range r {
		if from.Owner == tribe {
			sum += from.Push
		}
	}
	return sum
}

// Contest returns the two tribes that push hardest on an empty cell in the ring's middle, and the lead of the first.
func (r *Ring) Contest() (strongest, runnerUp int, lead float64) {
	strongest, runnerUp = Nobody, Nobody
	var most, next float64
	for _, from := range r {
		if from.Push == 0 || from.Owner == strongest {
			continue
		}
		switch sum := r.Pushes(from.Owner); {
		case sum > most:
			strongest, runnerUp, most, next = from.Owner, strongest, sum, most
		case sum > next:
			runnerUp, next = from.Owner, sum
		}
	}
	return strongest, runnerUp, most - next
}

// Hits returns what the ring, at that distance, takes from one of victim's cells.
func (r *Ring) Hits(victim, distance int, tribes []Tribe) (lost float64) {
	for _, from := range r {
		if from.Owner != victim && from.Push > 0 {
			lost = math.FMA(from.Push, float64(tribes[from.Owner].Power(distance)), lost)
		}
	}
	return lost
}
