package catan

import (
	"math"

	"github.com/ludoprobe/ludoprobe/games/catan/internal/hexgrid"
)

// The parts of balance, after the Catan Island Balance Index of boardgameanalysis.com.
const (
	resourceSpread = iota
	resourceClustering
	pipsPerResource
	numberClustering
	pipSpread
	harbourSpread

	balanceParts
)

// A tally is the counts that balance is made of. They are whole, so they can be updated without drift.
type tally struct {
	tiles, pips [terrains]int32
	tileLean    [terrains][3]int32 // how many more lie on one side of each line than on the other
	pipLean     [3]int32

	likeResources, equalNumbers int32 // edges between them
}

func (m *Map) tally(tiles []Tile) (t tally) {
	for h := range m.grid.Hexes {
		hex := &m.grid.Hexes[h]
		t.count(hex, hex.Neighbours[:3], tiles[h], tiles, 1) // an edge is among the first three of just one hex
	}
	return t
}

// count adds a tile on a hex, and its edges with these neighbours. With a sign of -1 it takes them away.
func (t *tally) count(hex *hexgrid.Hex, neighbours []int, tile Tile, tiles []Tile, sign int32) {
	if tile.Resource == Desert {
		return
	}
	pips := sign * int32(tile.Pips())
	t.tiles[tile.Resource] += sign
	t.pips[tile.Resource] += pips
	for line, half := range &hex.Halves {
		t.tileLean[tile.Resource][line] += sign * int32(half)
		t.pipLean[line] += pips * int32(half)
	}
	var like, equal int32
	for _, neighbour := range neighbours {
		like += oneIf(tiles[neighbour].Resource == tile.Resource)
		equal += oneIf(tiles[neighbour].Number == tile.Number)
	}
	t.likeResources += sign * like
	t.equalNumbers += sign * equal
}

func oneIf(holds bool) int32 {
	if holds {
		return 1
	}
	return 0
}

// fairPips is a resource's share of all pips, by its number of tiles.
func (t *tally) fairPips(r Resource) float64 {
	return float64(sum(t.pips[:])*t.tiles[r]) / float64(sum(t.tiles[:]))
}

func (m *Map) balanceParts(t *tally, tiles []Tile, harbours []Resource) (parts [balanceParts]float64) {
	for r := Wood; r <= Ore; r++ {
		parts[resourceSpread] += lopsidedness(&t.tileLean[r])
		parts[pipsPerResource] += square(float64(t.pips[r]) - t.fairPips(r))
	}
	parts[resourceClustering] = float64(5 * t.likeResources)
	parts[numberClustering] = float64(5 * t.equalNumbers)
	parts[pipSpread] = lopsidedness(&t.pipLean)
	parts[harbourSpread] = m.harbourSpread(tiles, harbours)
	return parts
}

// lopsidedness is Σ (6 × lean)² over the three lines.
func lopsidedness(lean *[3]int32) float64 {
	return float64(36 * int64(lean[0]*lean[0]+lean[1]*lean[1]+lean[2]*lean[2]))
}

// harbourSpread is Σ (score − mean)², where a harbour scores its better corner's pips, its own resource doubled.
func (m *Map) harbourSpread(tiles []Tile, harbours []Resource) float64 {
	var total, squares int
	for i, d := range m.docks {
		pips := func(hex int) int { return tiles[hex].Pips() << oneIf(tiles[hex].Resource == harbours[i]) }
		// Both corners touch the harbour's hex, and each may touch one of the two beside it.
		beside := &m.grid.Hexes[d.hex].Neighbours
		score := pips(d.hex) + max(pips(beside[(d.side+5)%6]), pips(beside[(d.side+1)%6]))
		total, squares = total+score, squares+score*score
	}
	n := max(len(m.docks), 1)
	return float64(n*squares-total*total) / float64(n)
}

func (m *Map) balance(parts [balanceParts]float64) (mean float64) {
	for i, part := range parts {
		mean += part / m.divisors[i]
	}
	return mean / balanceParts
}

// surveyDivisors returns each part's largest value among shuffled boards, rounded up, and at least 1.
func (m *Map) surveyDivisors() (divisors [balanceParts]float64) {
	const shuffles = 50_000
	boards := newShuffler(m.box)
	boards.start(yardstickSeed.Stream("divisors"))
	for range shuffles {
		tiles := boards.deal()
		counts := m.tally(tiles)
		for i, part := range m.balanceParts(&counts, tiles, m.harbours) {
			divisors[i] = max(divisors[i], math.Ceil(part), 1)
		}
	}
	return divisors
}
