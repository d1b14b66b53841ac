package life

import "math/bits"

const (
	leafLevel = 3
	leafSide  = 1 << leafLevel
	maxLevel  = bits.UintSize - 2 // its coordinates still fit an int
)

// A quadtree is a list of nodes, which may share children. So a huge pattern can be measured without being expanded.
// Node 0 is empty, at any level.
type quadtree []node

// A node is a square of 1<<level cells on a side.
type node struct {
	level     int
	bounds    box      // the bounding box of its live cells
	cells     uint64   // in a leaf: one byte for each row
	quadrants [4]int32 // in a branch: north-west, north-east, south-west, south-east
}

func newLeaf(level int, cells uint64) node {
	n := node{level: level, cells: cells}
	for y := range leafSide {
		if row := uint8(cells >> (leafSide * y)); row != 0 {
			n.bounds = n.bounds.union(box{bits.TrailingZeros8(row), y, bits.Len8(row), y + 1})
		}
	}
	return n
}

// quadrantOffset returns where a quadrant starts in a node of the given level.
func quadrantOffset(level, quadrant int) (x, y int) {
	return quadrant % 2 << (level - 1), quadrant / 2 << (level - 1)
}

// join returns a node made of four others or, at level 1, of four cells.
func (t quadtree) join(level int, quadrants [4]int) node {
	n := node{level: level}
	for i, q := range quadrants {
		switch x, y := quadrantOffset(level, i); {
		case level == 1:
			n.cells |= uint64(q) << (leafSide*y + x)
		case level <= leafLevel:
			n.cells |= t[q].cells << (leafSide*y + x)
		default:
			n.quadrants[i] = int32(q)
			b := t[q].bounds
			n.bounds = n.bounds.union(box{b.left + x, b.top + y, b.right + x, b.bottom + y})
		}
	}
	if level <= leafLevel {
		return newLeaf(level, n.cells)
	}
	return n
}

// finish sets a pattern's size and cells from the root, which is the last node.
func (t quadtree) finish(p *Pattern) {
	root := &t[len(t)-1]
	p.Width, p.Height = root.bounds.size()
	p.words = func(yield func(cellWord) bool) { t.walk(root, -root.bounds.left, -root.bounds.top, yield) }
}

func (t quadtree) walk(n *node, x, y int, yield func(cellWord) bool) (more bool) {
	if n.bounds.empty() {
		return true
	}
	if n.level <= leafLevel {
		for row := n.bounds.top; row < n.bounds.bottom; row++ {
			cells := uint8(n.cells >> (leafSide * row))
			if cells != 0 && !yield(cellWord{int32(x), int32(y + row), uint64(cells)}) {
				return false
			}
		}
		return true
	}
	for i, q := range n.quadrants {
		if dx, dy := quadrantOffset(n.level, i); !t.walk(&t[q], x+dx, y+dy, yield) {
			return false
		}
	}
	return true
}
