package catan

import (
	"math"

	"github.com/ludoprobe/ludoprobe/games/catan/internal/hexgrid"
)

// The parts of the Balance measure, which follows the Catan Island Balance Index of boardgameanalysis.com.
const (
	resourceSpread = iota
	resourceClustering
	pipsPerResource
	numberClustering
	pipSpread
	harbourSpread

	numBalanceParts
)

// balanceCounts are the counts from which Balance is computed.
// They are integers, so incremental updates accumulate no rounding error.
type balanceCounts struct {
	tiles, pips [numTerrains]int32

	// For each of the grid's three axes, the amount on one side minus the amount on the other.
	tileImbalance [numTerrains][3]int32
	pipImbalance  [3]int32

	sameResourceEdges, sameNumberEdges int32
}

func (m *Map) countBalance(tiles []Tile) (c balanceCounts) {
	for h := range m.grid.Hexes {
		hex := &m.grid.Hexes[h]
		c.add(hex, hex.Neighbours[:3], tiles[h], tiles, 1) // three sides per hex visit each shared edge once
	}
	return c
}

// add counts a tile on a hex, and its edges with the given neighbours. A sign of -1 subtracts them instead.
func (c *balanceCounts) add(hex *hexgrid.Hex, neighbours []int, tile Tile, tiles []Tile, sign int32) {
	if tile.Resource == Desert {
		return
	}
	pips := sign * int32(tile.Pips())
	c.tiles[tile.Resource] += sign
	c.pips[tile.Resource] += pips
	for axis, side := range &hex.AxisSides {
		c.tileImbalance[tile.Resource][axis] += sign * int32(side)
		c.pipImbalance[axis] += pips * int32(side)
	}
	var sameResource, sameNumber int32
	for _, neighbour := range neighbours {
		sameResource += boolToInt(tiles[neighbour].Resource == tile.Resource)
		sameNumber += boolToInt(tiles[neighbour].Number == tile.Number)
	}
	c.sameResourceEdges += sign * sameResource
	c.sameNumberEdges += sign * sameNumber
}

// fairPips returns the pips that a resource would have if all pips were shared in proportion to tiles.
func (c *balanceCounts) fairPips(r Resource) float64 {
	return float64(sum(c.pips[:])*c.tiles[r]) / float64(sum(c.tiles[:]))
}

// balanceParts returns the raw score of each part, before division by the map's divisors.
func (m *Map) balanceParts(c *balanceCounts, tiles []Tile, harbours []Resource) (parts [numBalanceParts]float64) {
	for r := Wood; r <= Ore; r++ {
		parts[resourceSpread] += imbalanceScore(&c.tileImbalance[r])
		parts[pipsPerResource] += square(float64(c.pips[r]) - c.fairPips(r))
	}
	parts[resourceClustering] = float64(5 * c.sameResourceEdges)
	parts[numberClustering] = float64(5 * c.sameNumberEdges)
	parts[pipSpread] = imbalanceScore(&c.pipImbalance)
	parts[harbourSpread] = m.harbourSpread(tiles, harbours)
	return parts
}

// imbalanceScore returns Σ (6 × imbalance)² over the three axes.
func imbalanceScore(imbalance *[3]int32) float64 {
	return float64(36 * int64(imbalance[0]*imbalance[0]+imbalance[1]*imbalance[1]+imbalance[2]*imbalance[2]))
}

// harbourSpread returns Σ (score − mean)² over the harbours. A harbour's score is the pips at the better
// of its two corners, where tiles of the harbour's own resource count double.
func (m *Map) harbourSpread(tiles []Tile, harbours []Resource) float64 {
	var total, squares int
	for i, e := range m.harbourEdges {
		pips := func(hex int) int { return tiles[hex].Pips() << boolToInt(tiles[hex].Resource == harbours[i]) }
		// Both corners touch the harbour's hex, and each may touch one neighbour of that hex.
		neighbours := &m.grid.Hexes[e.hex].Neighbours
		score := pips(e.hex) + max(pips(neighbours[(e.side+5)%6]), pips(neighbours[(e.side+1)%6]))
		total += score
		squares += score * score
	}
	n := max(len(m.harbourEdges), 1)
	return float64(n*squares-total*total) / float64(n)
}

// balance returns the mean of the parts, each divided by its divisor.
func (m *Map) balance(parts [numBalanceParts]float64) float64 {
	var total float64
	for i, part := range parts {
		total += part / m.divisors[i]
	}
	return total / numBalanceParts
}

// estimateDivisors returns each part's largest value in a sample of shuffled boards, rounded up, and at least 1.
func (m *Map) estimateDivisors() (divisors [numBalanceParts]float64) {
	const sampleSize = 50_000
	boards := newShuffler(m.pieces)
	boards.reset(baselineSeed.Stream("divisors"))
	for range sampleSize {
		tiles := boards.next()
		counts := m.countBalance(tiles)
		for i, part := range m.balanceParts(&counts, tiles, m.harbours) {
			divisors[i] = max(divisors[i], math.Ceil(part), 1)
		}
	}
	return divisors
}
