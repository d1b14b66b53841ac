package life

import (
	"bytes"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// maxNodes limits a quadtree to about 1 GiB.
const maxNodes = 1 << 24

// readMacrocell reads Golly's macrocell format: a quadtree with one node on each line. The last node is the root.
func (r *parser) readMacrocell() error {
	// Room for a square on each line, so that a large tree is never copied.
	tree := make(quadtree, 1, 2+min(bytes.Count(r.rest, []byte("\n")), maxNodes))
	for line := range r.lines {
		line = bytes.TrimSpace(line)
		if startsWith(line, "[M2]") && len(tree) > 1 {
			break // a second pattern
		}
		var err error
		switch {
		case startsWith(line, "#R"):
			err = r.readRule(line[2:])
		case len(line) == 0 || line[0] == '#' || startsWith(line, "[M2]"):
		case len(tree) > maxNodes:
			err = fault.Newf("the pattern has too many squares; the most is %d", maxNodes)
		case line[0] == '.' || line[0] == '*' || line[0] == '$':
			err = tree.readLeaf(line)
		default:
			err = tree.readBranch(line)
		}
		if err != nil {
			return err
		}
	}
	tree.finish(&r.pattern)
	return nil
}

// readLeaf reads 8 × 8 cells, with "$" after each row.
func (t *quadtree) readLeaf(line []byte) error {
	var cells uint64
	x, y := 0, 0
	for i, symbol := range line {
		switch {
		case symbol == '$':
			x, y = 0, y+1
			continue
		case symbol != '.' && symbol != '*':
			return errBadSymbol(line[i:], `"." for dead and "*" for alive`)
		case x >= leafSide || y >= leafSide:
			return fault.Newf("the square %s is larger than 8 × 8", quote(line))
		case symbol == '*':
			cells |= 1 << (leafSide*y + x)
		}
		x++
	}
	*t = append(*t, newLeaf(leafLevel, cells))
	return nil
}

// readBranch reads a level and four quadrants. Each is the number of an earlier node or, at level 1, a cell's state.
func (t *quadtree) readBranch(line []byte) error {
	var numbers [5]int
	if !readNumbers(line, numbers[:]) || numbers[0] < 1 {
		return fault.Newf(`the square is %s; it must be a level and four earlier squares, such as "4 0 1 0 2"`, quote(line))
	}
	level, quadrants := numbers[0], [4]int(numbers[1:])
	if level > maxLevel {
		return fault.Newf("the square is 2^%d cells wide; a pattern may have %d a side", level, MaxSide)
	}
	for _, q := range quadrants {
		switch {
		case q == 0 || level == 1 && q == 1:
		case level == 1:
			return fault.Newf("a cell has state %d; only two-state patterns are played", q)
		case q < 0 || q >= len(*t):
			return fault.Newf("there is no square %d before this line", q)
		case (*t)[q].level != level-1:
			return fault.Newf("square %d has level %d, and cannot be a quarter at level %d", q, (*t)[q].level, level)
		}
	}
	joined := t.join(level, quadrants)
	*t = append(*t, joined)
	return joined.bounds.check()
}
