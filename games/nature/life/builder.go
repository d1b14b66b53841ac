package life

import (
	"math/bits"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// maxCellGroups holds a sketch to 1 GiB.
const maxCellGroups = 1 << 26

// A patternBuilder gathers cells in the order and at the coordinates that a file has them.
type patternBuilder struct {
	box
	words []cellWord
	runs  []liveRun
}

// A liveRun is an unbroken run of live cells.
type liveRun struct{ x, y, length int32 }

// A box is the rectangle from left and top to just before right and bottom. The zero value is empty.
type box struct{ left, top, right, bottom int }

func (b box) empty() bool { return b.left == b.right }

func (b box) size() (width, height int) { return b.right - b.left, b.bottom - b.top }

func (b box) union(other box) box {
	switch {
	case b.empty():
		return other
	case other.empty():
		return b
	}
	return box{min(b.left, other.left), min(b.top, other.top), max(b.right, other.right), max(b.bottom, other.bottom)}
}

func (b box) check() error {
	if width, height := b.size(); max(width, height) > MaxSide {
		return fault.Newf("the pattern is at least %d × %d cells; the most is %d a side", width, height, MaxSide)
	}
	return nil
}

// extend widens the sketch to hold some cells of a row.
func (s *patternBuilder) extend(left, right, y int) error {
	if len(s.words)+len(s.runs) >= maxCellGroups {
		return fault.Newf("the pattern has too many separate groups of cells; the most is %d", maxCellGroups)
	}
	if left >= s.left && right <= s.right && y >= s.top && y < s.bottom {
		return nil
	}
	s.box = s.union(box{left, y, right, y + 1})
	return s.check()
}

// addWord draws up to 64 cells from x eastwards. Coordinates are kept modulo 2³², which loses nothing within one box.
func (s *patternBuilder) addWord(x, y int, cells uint64) error {
	if cells == 0 {
		return nil
	}
	s.words = append(s.words, cellWord{int32(x), int32(y), cells})
	return s.extend(x+bits.TrailingZeros64(cells), x+bits.Len64(cells), y)
}

func (s *patternBuilder) addRun(x, y, length int) error {
	s.runs = append(s.runs, liveRun{int32(x), int32(y), int32(length)})
	return s.extend(x, x+length, y)
}

// finish gives the cells to a pattern.
func (s *patternBuilder) finish(p *Pattern) {
	p.Width, p.Height = s.size()
	left, top := int32(s.left), int32(s.top)
	p.words = func(yield func(cellWord) bool) {
		for _, word := range s.words {
			if !yield(cellWord{word.x - left, word.y - top, word.cells}) {
				return
			}
		}
		for _, b := range s.runs {
			for done := int32(0); done < b.length; done += 64 {
				if !yield(cellWord{b.x + done - left, b.y - top, 1<<min(b.length-done, 64) - 1}) {
					return
				}
			}
		}
	}
}
