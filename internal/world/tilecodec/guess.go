package tilecodec

import "math/bits"

// A plane has one bit for each cell of a tile: bit x of row y.
type plane [Side]uint32

func (p *plane) set(at uint16, cell Cell) { p[at/Side] |= uint32(cell&1) << (at % Side) }

func (p *plane) count() (n int) {
	for _, row := range p {
		n += bits.OnesCount32(row)
	}
	return n
}

func (p *plane) places(list []uint16) []uint16 {
	for y, row := range p {
		for ; row != 0; row &= row - 1 {
			list = append(list, uint16(y*Side+bits.TrailingZeros32(row)))
		}
	}
	return list
}

// guess returns where a step of Conway's Life would add or take a tree. It leaves out rocks, and the
// tile's rim, whose neighbours it cannot see. This is part of the format, whatever the world's rule.
func guess(trees, rocks *plane) (flips plane) {
	const inner = 1<<(Side-1) - 2
	for y := 1; y < Side-1; y++ {
		above, row, below := trees[y-1], trees[y], trees[y+1]
		var ones, twos, more uint32
		for _, neighbour := range [...]uint32{above << 1, above, above >> 1, row << 1, row >> 1, below << 1, below, below >> 1} {
			carry := ones & neighbour
			ones, twos, more = ones^neighbour, twos^carry, more|twos&carry
		}
		flips[y] = (row ^ twos&^more&(ones|row)) &^ rocks[y] & inner
	}
	return flips
}
