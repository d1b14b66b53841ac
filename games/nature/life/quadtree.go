package life

import "math/bits"

const (
	leafLevel = 3
	leafSide  = 1 << leafLevel
	maxLevel  = bits.UintSize - 2 // its coordinates still fit an int
)

// A quadtree is a pattern made of squares that it may repeat, so it can be measured long before it
// could be drawn. Square 0 is empty, at any level.
type quadtree []node

// A node is 1<<level cells on a side.
type node struct {
	level     int
	bounds    box      // around its live cells
	cells     uint64   // of a leaf, a byte a row
	quadrants [4]int32 // of any other: north-west, north-east, south-west, south-east
}

func newLeaf(level int, cells uint64) node {
	s := node{level: level, cells: cells}
	for y := range leafSide {
		if row := uint8(cells >> (leafSide * y)); row != 0 {
			s.bounds = s.bounds.union(box{bits.TrailingZeros8(row), y, bits.Len8(row), y + 1})
		}
	}
	return s
}

// quadrantOffset returns where a quarter starts in a square of that level.
func quadrantOffset(level, quarter int) (x, y int) {
	return quarter % 2 << (level - 1), quarter / 2 << (level - 1)
}

// join makes a square of four others or, at level 1, of four cells.
func (t quadtree) join(level int, quarters [4]int) node {
	s := node{level: level}
	for i, q := range quarters {
		switch x, y := quadrantOffset(level, i); {
		case level == 1:
			s.cells |= uint64(q) << (leafSide*y + x)
		case level <= leafLevel:
			s.cells |= t[q].cells << (leafSide*y + x)
		default:
			s.quadrants[i] = int32(q)
			b := t[q].bounds
			s.bounds = s.bounds.union(box{b.left + x, b.top + y, b.right + x, b.bottom + y})
		}
	}
	if level <= leafLevel {
		return newLeaf(level, s.cells)
	}
	return s
}

// finish gives the last square's cells to a pattern.
func (t quadtree) finish(p *Pattern) {
	root := &t[len(t)-1]
	p.Width, p.Height = root.bounds.size()
	p.words = func(yield func(cellWord) bool) { t.walk(root, -root.bounds.left, -root.bounds.top, yield) }
}

func (t quadtree) walk(s *node, x, y int, yield func(cellWord) bool) (more bool) {
	if s.bounds.empty() {
		return true
	}
	if s.level <= leafLevel {
		for row := s.bounds.top; row < s.bounds.bottom; row++ {
			if cells := uint8(s.cells >> (leafSide * row)); cells != 0 && !yield(cellWord{int32(x), int32(y + row), uint64(cells)}) {
				return false
			}
		}
		return true
	}
	for i, q := range s.quadrants {
		if dx, dy := quadrantOffset(s.level, i); !t.walk(&t[q], x+dx, y+dy, yield) {
			return false
		}
	}
	return true
}
