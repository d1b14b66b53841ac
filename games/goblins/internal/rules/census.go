package rules

import "math"

// A Census is the population of some villages, in 2^-30ths of a goblin. Whole numbers add up alike
// in any order, so a total kept by differences equals one counted afresh, to the last bit.
// The largest game holds under 2^34 goblins, which fits.
type Census uint64

// CensusBias is the power of two whose last bit is worth 2^-30. Adding a population to it rounds
// that to a Census, in the low bits of the sum.
const CensusBias = 1 << 22

// Count returns the census of one cell. A colony has no budget, and so counts for nothing.
func Count(population float64) Census {
	if !IsVillage(population) {
		return 0
	}
	return Census(math.Float64bits(population+CensusBias) - math.Float64bits(CensusBias))
}

func (c Census) population() float64 { return float64(c) / (1 << 30) }
