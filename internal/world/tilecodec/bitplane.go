package tilecodec

import "math/bits"

// A bitPlane has one bit for each cell of a tile. Cell (x, y) is bit x of row y.
type bitPlane [Side]uint32

// set turns on the bit at a cell index if the lowest bit of value is on.
func (p *bitPlane) set(at uint16, value Cell) {
	p[at/Side] |= uint32(value&1) << (at % Side)
}

func (p *bitPlane) count() (n int) {
	for _, row := range p {
		n += bits.OnesCount32(row)
	}
	return n
}

// appendIndexes appends the index of each cell whose bit is on, in ascending order.
func (p *bitPlane) appendIndexes(indexes []uint16) []uint16 {
	for y, row := range p {
		for ; row != 0; row &= row - 1 {
			indexes = append(indexes, uint16(y*Side+bits.TrailingZeros32(row)))
		}
	}
	return indexes
}

// predictTreeFlips returns the cells where one step of Conway's Life (B3/S23) would add or remove a tree.
// It skips rocks, and the tile's outermost cells, whose neighbours are in other tiles.
// The prediction is part of the format, so it does not depend on the rule that the world uses.
func predictTreeFlips(trees, rocks *bitPlane) (flips bitPlane) {
	const innerColumns = 1<<(Side-1) - 2
	for y := 1; y < Side-1; y++ {
		above, row, below := trees[y-1], trees[y], trees[y+1]
		neighbours := [...]uint32{above << 1, above, above >> 1, row << 1, row >> 1, below << 1, below, below >> 1}

		// A bit-sliced adder counts the neighbours of all the row's cells at once.
		var ones, twos, fourOrMore uint32
		for _, neighbour := range neighbours {
			carry := ones & neighbour
			ones ^= neighbour
			fourOrMore |= twos & carry
			twos ^= carry
		}
		next := twos &^ fourOrMore & (ones | row)
		flips[y] = (row ^ next) &^ rocks[y] & innerColumns
	}
	return flips
}
