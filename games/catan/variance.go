package catan

func (s *scorer) value(tile Tile) float64 { return s.worth[tile.Resource][tile.Number] }

func (s *scorer) hexValues(tiles []Tile) []float64 {
	for h, tile := range tiles {
		s.values[h] = s.value(tile)
	}
	return s.values
}

// cornerTotals says what each corner is worth: its own hexes, and the mean
// of the corners two roads away, where its owner will settle next.
func (s *scorer) cornerTotals(values []float64) []float64 {
	corners, own := s.grid.Corners, s.own
	for c := range corners {
		hexes := &corners[c].Hexes
		own[c] = values[hexes[0]] + values[hexes[1]] + values[hexes[2]]
	}
	for c := range corners {
		var ahead float64
		for _, next := range corners[c].TwoAway {
			ahead += own[next]
		}
		s.totals[c] = own[c] + float64(s.lookAhead[c]*ahead)
	}
	return s.totals
}

func sampleVariance(xs []float64) float64 {
	n := float64(len(xs))
	mean, squares := sum(xs)/n, 0.0
	for _, x := range xs {
		squares += square(x - mean)
	}
	return squares / (n - 1)
}

// square is rounded, so that no processor fuses it with a sum.
func square(x float64) float64 { return float64(x * x) }
