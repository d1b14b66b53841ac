package lab

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
)

// A Candidate is an answer that is improved by small changes, each of which is then kept or undone.
// It remembers the best that it has been, as only it knows which of its states will do.
type Candidate interface {
	// Change makes one random change, and returns how much the cost rose.
	Change(*rand.Rand) (rise float64)
	// Undo takes back the last change.
	Undo()
	// Keep settles the last change, and reports whether there is no need to search on.
	Keep() (done bool)
}

// Annealing lowers a Candidate's cost, and keeps some changes for the worse so as to leave dead ends
// (Kirkpatrick, Gelatt and Vecchi, 1983). A temperature is the rise in cost that is kept half of
// the time; twice that rise is kept a quarter of the time, and so on.
type Annealing struct {
	Steps     int     // changes to try; a budget in seconds would tie the result to the machine
	Hot, Cold float64 // the temperature falls geometrically from one to the other; both are above 0
}

// The temperature falls in 2⁸ stages, since square roots are the same on every processor and powers are not.
const (
	coolingRoots  = 8
	coolingStages = 1 << coolingRoots
)

// Run changes the candidate until it is done or the steps are spent. It fails only if ctx ends.
func (a Annealing) Run(ctx context.Context, random *rand.Rand, candidate Candidate) error {
	const stepsBetweenLooks = 1024
	cooling := a.Cold / a.Hot
	for range coolingRoots {
		cooling = math.Sqrt(cooling)
	}
	temperature, stage := a.Hot, (a.Steps-1)/coolingStages+1
	for step := 0; step < a.Steps; temperature *= cooling {
		for end := step + min(stage, a.Steps-step); step < end; step++ {
			if step%stepsBetweenLooks == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			if rise := candidate.Change(random); rise > 0 && rise > temperature*halvings(random.Uint64()) {
				candidate.Undo()
			} else if candidate.Keep() {
				return nil
			}
		}
	}
	return nil
}

// halvings turns random bits into a number that passes each whole n with chance 2⁻ⁿ, and is even
// in between. It stands in for −log₂ u, whose last bit differs between processors.
func halvings(random uint64) float64 {
	whole := uint64(bits.LeadingZeros32(uint32(random >> 32)))
	return float64(int64(whole<<32|random&math.MaxUint32)) / (1 << 32)
}
