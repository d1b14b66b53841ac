package catan

import (
	"math"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

func TestShuffleIsUniform(t *testing.T) {
	const permutations = 720
	const expected = 200 // occurrences of each permutation
	counts := map[[6]int]int{}
	random := lab.Seed(1).Rand()
	for range permutations * expected {
		items := [6]int{0, 1, 2, 3, 4, 5}
		shuffle(random, items[:])
		counts[items]++
	}
	var chiSquare float64
	for _, count := range counts {
		chiSquare += square(float64(count-expected)) / expected
	}
	if len(counts) != permutations || chiSquare > permutations+4*math.Sqrt(2*permutations) {
		t.Errorf("%d permutations occurred, with a χ² of %v", len(counts), chiSquare)
	}
}
