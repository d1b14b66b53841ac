package life

import (
	"math/bits"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// mostPieces holds a sketch to 1 GiB.
const mostPieces = 1 << 26

// A sketch gathers cells in the order and at the coordinates that a file has them.
type sketch struct {
	box
	pieces []piece
	bars   []bar
}

// A bar is an unbroken run of live cells.
type bar struct{ x, y, length int32 }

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

// cover widens the sketch to hold some cells of a row.
func (s *sketch) cover(left, right, y int) error {
	if len(s.pieces)+len(s.bars) >= mostPieces {
		return fault.Newf("the pattern has too many separate groups of cells; the most is %d", mostPieces)
	}
	if left >= s.left && right <= s.right && y >= s.top && y < s.bottom {
		return nil
	}
	s.box = s.union(box{left, y, right, y + 1})
	return s.check()
}

// add draws up to 64 cells from x eastwards. Coordinates are kept modulo 2³², which loses nothing within one box.
func (s *sketch) add(x, y int, cells uint64) error {
	if cells == 0 {
		return nil
	}
	s.pieces = append(s.pieces, piece{int32(x), int32(y), cells})
	return s.cover(x+bits.TrailingZeros64(cells), x+bits.Len64(cells), y)
}

func (s *sketch) addBar(x, y, length int) error {
	s.bars = append(s.bars, bar{int32(x), int32(y), int32(length)})
	return s.cover(x, x+length, y)
}

// finish gives the cells to a pattern.
func (s *sketch) finish(p *Pattern) {
	p.Width, p.Height = s.size()
	left, top := int32(s.left), int32(s.top)
	p.pieces = func(yield func(piece) bool) {
		for _, part := range s.pieces {
			if !yield(piece{part.x - left, part.y - top, part.cells}) {
				return
			}
		}
		for _, b := range s.bars {
			for done := int32(0); done < b.length; done += 64 {
				if !yield(piece{b.x + done - left, b.y - top, 1<<min(b.length-done, 64) - 1}) {
					return
				}
			}
		}
	}
}
