package lab

import (
	"math/rand/v2"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Grid returns the study's values in every combination of the variations, with the last changing fastest.
// Pass them to Measure.
func (s Study) Grid(variations []Variation) ([]Values, error) {
	size := 1.0
	for _, v := range variations {
		size *= v.size()
	}
	if size > MaxPoints {
		return nil, fault.Newf("the grid has %.0f points, and the most is %d; use steps, as in 0..100:10, or a sample of points", size, MaxPoints)
	}
	grid := []Values{s.Values}
	for _, v := range variations {
		finer := make([]Values, 0, len(grid)*int(v.size()))
		for _, values := range grid {
			for i := range int(v.size()) {
				finer = append(finer, values.With(v.Param.Name, v.nth(float64(i))))
			}
		}
		grid = finer
	}
	return grid, nil
}

// Scatter is like Grid, for where that would be too large: it spreads a number of points evenly along every variation.
func (s Study) Scatter(variations []Variation, points int) ([]Values, error) {
	if points < 1 || points > MaxPoints {
		return nil, fault.Newf("points is %d; it must be 1 to %d", points, MaxPoints)
	}
	var scattered []Values
	for _, shares := range latinHypercube(s.Seed.Stream("scatter").Rand(), points, len(variations)) {
		scattered = append(scattered, s.Values.place(variations, shares))
	}
	return scattered, nil
}

// latinHypercube returns places in the unit cube, one in each of as many slices of every dimension.
func latinHypercube(random *rand.Rand, count, dimensions int) [][]float64 {
	places := make([][]float64, count)
	for range dimensions {
		for i, slice := range random.Perm(count) {
			places[i] = append(places[i], (float64(slice)+float64(random.Float64()))/float64(count))
		}
	}
	return places
}
