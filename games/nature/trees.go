package nature

import "math/bits"

// sproutBlockSide is the side of the squares for which sprouts are drawn: far fewer draws than one a cell.
const sproutBlockSide = 64

const patchSide = 3

func (m *Map) placeTrees() {
	seed, row := m.tickSeed("trees"), make([]uint64, m.plan.rowWords())
	for y := range m.window.Rows {
		clear(row)
		for x := range m.plan.Width {
			if at := y*m.plan.Width + x; withProbability(seed.Trial(at), m.plan.Settings.Trees) && m.cells[at]&hasRock == 0 {
				row[x/64] |= 1 << (x % 64)
			}
		}
		m.trees.SetRow(y, row)
	}
}

func (m *Map) growTrees(workers int) {
	m.trees.Step(workers)
	m.sprout()
	m.syncTreeCells()
}

// sprout adds random 3 × 3 patches. Without them Life thins out, and grazing breaks what is left.
func (m *Map) sprout() {
	expected := m.plan.Settings.Sprouts * (sproutBlockSide * sproutBlockSide)
	seed := m.tickSeed("sprouts")
	for top := 0; top < m.plan.Height; top += sproutBlockSide {
		if !m.window.overlaps(band{top, sproutBlockSide + patchSide - 1}, m.plan.Height) {
			continue
		}
		for left := 0; left < m.plan.Width; left += sproutBlockSide {
			plot, patches := seed.Trial(top*m.plan.Width+left), int(expected)
			if withProbability(plot, float64(expected)-float64(patches)) {
				patches++
			}
			for i := range patches {
				draw := plot.Trial(i)
				if x, y := left+int(draw%sproutBlockSide), top+int(draw>>8%sproutBlockSide); x < m.plan.Width && y < m.plan.Height {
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

// syncTreeCells fells the trees that Life put on rocks, and brings cells up to date with the rest.
func (m *Map) syncTreeCells() {
	words := m.plan.rowWords()
	row := make([]uint64, 0, words)
	for y := range m.window.Rows {
		row = m.trees.AppendRow(row[:0], y)
		rocks, shown, cells := m.rocks[y*words:][:len(row)], m.treesInCells[y*words:][:len(row)], m.cells[y*m.plan.Width:]
		for i, trees := range row {
			for stray := trees & rocks[i]; stray != 0; stray &= stray - 1 {
				m.trees.Set(64*i+bits.TrailingZeros64(stray), y, false)
			}
			trees &^= rocks[i]
			for changed := trees ^ shown[i]; changed != 0; changed &= changed - 1 {
				cells[64*i+bits.TrailingZeros64(changed)] ^= hasTree
			}
			shown[i] = trees
		}
	}
}
