package lab

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
)

// A Candidate is a solution that [Annealing] improves by small changes, each of which is kept or undone.
// The candidate must remember its own best state, because only it knows which states are acceptable.
type Candidate interface {
	// Change makes one random change, and returns the increase in cost, which may be negative.
	Change(*rand.Rand) (rise float64)
	// Undo reverts the last change.
	Undo()
	// Keep accepts the last change, and reports whether the search can stop.
	Keep() (done bool)
}

// Annealing minimises a Candidate's cost by simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983).
// It accepts some changes that increase the cost, to escape from local minima. An increase equal to the
// temperature is accepted half of the time, twice that increase a quarter of the time, and so on.
type Annealing struct {
	Steps     int     // the number of changes to try; a time limit would make the result depend on the machine
	Hot, Cold float64 // the temperature falls geometrically from Hot to Cold; both must be above 0
}

// The temperature falls in 2⁸ stages, so that the factor between stages can be found by taking 8 square
// roots. Unlike math.Pow, square roots give the same result on every processor.
const (
	coolingRoots  = 8
	coolingStages = 1 << coolingRoots
)

// Run changes the candidate until it reports that it is done, or all steps are used.
// It returns an error only if ctx is done.
func (a Annealing) Run(ctx context.Context, random *rand.Rand, candidate Candidate) error {
	const cancelCheckInterval = 1024 // steps
	coolingFactor := a.Cold / a.Hot
	for range coolingRoots {
		coolingFactor = math.Sqrt(coolingFactor)
	}
	temperature := a.Hot
	stepsPerStage := (a.Steps-1)/coolingStages + 1
	for step := 0; step < a.Steps; {
		stageEnd := step + min(stepsPerStage, a.Steps-step)
		for ; step < stageEnd; step++ {
			if step%cancelCheckInterval == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			rise := candidate.Change(random)
			if rise > 0 && rise > temperature*approxExponential(random.Uint64()) {
				candidate.Undo()
			} else if candidate.Keep() {
				return nil
			}
		}
		temperature *= coolingFactor
	}
	return nil
}

// approxExponential turns random bits into a number that exceeds each whole number n with probability 2⁻ⁿ,
// and is uniform between whole numbers. It approximates −log₂ u, whose last bit differs between processors.
func approxExponential(random uint64) float64 {
	whole := uint64(bits.LeadingZeros32(uint32(random >> 32)))
	return float64(int64(whole<<32|random&math.MaxUint32)) / (1 << 32)
}
