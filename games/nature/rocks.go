package nature

import "github.com/ludoprobe/ludoprobe/games/nature/genome"

// placeRocks lays round rocks of each width up to the boulder setting. Every width covers an equal
// share of the map, so the large ones are few.
func (m *Map) placeRocks() {
	settings, seed := m.plan.Settings, m.tickSeed("rocks")
	discs := make([][]genome.Offset, settings.Boulder)
	for i := range discs {
		discs[i] = disc(i + 1)
	}
	for at := range m.cells {
		draw := seed.Trial(at)
		rock := discs[pickIndex(draw, len(discs))]
		if withProbability(draw, settings.Rocks/float64(len(rock))) {
			for _, part := range rock {
				m.putRock(at%m.plan.Width+part.X, at/m.plan.Width+part.Y)
			}
		}
	}
}

// disc returns the cells of a square whose centres lie within its circle.
func disc(width int) (cells []genome.Offset) {
	for y := range width {
		for x := range width {
			if dx, dy := 2*x+1-width, 2*y+1-width; dx*dx+dy*dy <= width*width {
				cells = append(cells, genome.Offset{X: x, Y: y})
			}
		}
	}
	return cells
}

func (m *Map) putRock(x, y int) {
	x, y = wrap(x, m.plan.Width), wrap(y, m.window.Rows)
	m.rocks[y*m.plan.rowWords()+x/64] |= 1 << (x % 64)
	m.cells[m.index(x, y)] |= hasRock
}
