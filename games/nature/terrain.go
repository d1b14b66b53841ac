package nature

import (
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
)

// sproutBlockSide is the side of the blocks in which sprouts are placed. Choosing a number of sprouts for each block
// takes far fewer random numbers than a test for each cell.
const sproutBlockSide = 64

const patchSide = 3

func (m *Map) placeTreesInRow(y int) {
	seed, row := m.tickSeed("trees"), make([]uint64, m.plan.rowWords())
	for x := range m.plan.Width {
		at := y*m.plan.Width + x
		if withProbability(seed.Trial(at), m.plan.Settings.Trees) && m.cells[at]&hasRock == 0 {
			row[x/64] |= 1 << (x % 64)
		}
	}
	m.trees.SetRow(y, row)
}

func (m *Map) growTrees(workers int) {
	m.trees.Step(workers)
	m.sprout()
	m.syncTreeCells()
}

// sprout plants random 3 × 3 patches of trees. Without them, Life dies down and the bugs eat what is left.
func (m *Map) sprout() {
	expected := m.plan.Settings.Sprouts * (sproutBlockSide * sproutBlockSide)
	seed := m.tickSeed("sprouts")
	for top := 0; top < m.plan.Height; top += sproutBlockSide {
		if !m.window.overlaps(band{top, sproutBlockSide + patchSide - 1}, m.plan.Height) {
			continue
		}
		for left := 0; left < m.plan.Width; left += sproutBlockSide {
			blockSeed, patches := seed.Trial(top*m.plan.Width+left), int(expected)
			if withProbability(blockSeed, float64(expected)-float64(patches)) {
				patches++
			}
			for i := range patches {
				draw := blockSeed.Trial(i)
				x, y := left+int(draw%sproutBlockSide), top+int(draw>>8%sproutBlockSide)
				if x < m.plan.Width && y < m.plan.Height {
					m.plantPatch(x, y, uint(draw>>16&0o777))
				}
			}
		}
	}
}

func (m *Map) plantPatch(x, y int, patch uint) {
	for ; patch != 0; patch &= patch - 1 {
		i := bits.TrailingZeros(patch)
		m.plantTree(x+i%patchSide, y+i/patchSide)
	}
}

func (m *Map) plantTree(x, y int) {
	if row := m.localRow(y); row < m.window.Rows && m.cells[m.index(x, row)]&hasRock == 0 {
		m.trees.Set(x, row, true)
	}
}

func (m *Map) removeTree(x, y int) {
	m.trees.Set(x, m.localRow(y), false)
}

// syncTreeCells removes the trees that Life put on rocks, and updates the hasTree bit of each cell that changed.
func (m *Map) syncTreeCells() {
	words := m.plan.rowWords()
	row := make([]uint64, 0, words)
	for y := range m.window.Rows {
		row = m.trees.AppendRow(row[:0], y)
		rocks := m.rocks[y*words:][:len(row)]
		synced := m.treesInCells[y*words:][:len(row)]
		cells := m.cells[y*m.plan.Width:]
		for i, trees := range row {
			for onRocks := trees & rocks[i]; onRocks != 0; onRocks &= onRocks - 1 {
				m.trees.Set(64*i+bits.TrailingZeros64(onRocks), y, false)
			}
			trees &^= rocks[i]
			for changed := trees ^ synced[i]; changed != 0; changed &= changed - 1 {
				cells[64*i+bits.TrailingZeros64(changed)] ^= hasTree
			}
			synced[i] = trees
		}
	}
}

// rockPlacer returns a function that places the rocks that start in one row. They are round, and of every width up
// to the boulder setting. Each width covers an equal share of the map, so large rocks are rare.
func (m *Map) rockPlacer() func(y int) {
	settings, seed := m.plan.Settings, m.tickSeed("rocks")
	discs := make([][]genome.Offset, settings.Boulder)
	for i := range discs {
		discs[i] = disc(i + 1)
	}
	return func(y int) {
		for x := range m.plan.Width {
			draw := seed.Trial(y*m.plan.Width + x)
			rock := discs[pickIndex(draw, len(discs))]
			if withProbability(draw, settings.Rocks/float64(len(rock))) {
				for _, part := range rock {
					m.putRock(x+part.X, y+part.Y)
				}
			}
		}
	}
}

// disc returns the cells of a filled circle with the given diameter.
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
