package life

import (
	"math/bits"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// maxCellGroups limits a patternBuilder to 1 GiB.
const maxCellGroups = 1 << 26

// A patternBuilder collects live cells as a file lists them, in the file's coordinates, and tracks their bounding
// box.
type patternBuilder struct {
	box
	words blockList[cellWord]
	runs  blockList[liveRun]
}

// A liveRun is an unbroken run of live cells.
type liveRun struct{ x, y, length int32 }

// A box is a rectangle. Right and bottom are exclusive. The zero value is empty.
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

// extend grows the bounding box to include cells left to right-1 of row y, and checks the size limits.
func (pb *patternBuilder) extend(left, right, y int) error {
	if pb.words.length+pb.runs.length >= maxCellGroups {
		return fault.Newf("the pattern has too many separate groups of cells; the most is %d", maxCellGroups)
	}
	if left >= pb.left && right <= pb.right && y >= pb.top && y < pb.bottom {
		return nil
	}
	pb.box = pb.union(box{left, y, right, y + 1})
	return pb.check()
}

// addWord adds up to 64 cells, from x eastwards. Truncating the coordinates to 32 bits is safe, because only their
// differences within the bounding box are used.
func (pb *patternBuilder) addWord(x, y int, cells uint64) error {
	if cells == 0 {
		return nil
	}
	pb.words.add(cellWord{int32(x), int32(y), cells})
	return pb.extend(x+bits.TrailingZeros64(cells), x+bits.Len64(cells), y)
}

func (pb *patternBuilder) addRun(x, y, length int) error {
	pb.runs.add(liveRun{int32(x), int32(y), int32(length)})
	return pb.extend(x, x+length, y)
}

// finish sets a pattern's size and cells.
func (pb *patternBuilder) finish(p *Pattern) {
	p.Width, p.Height = pb.size()
	left, top := int32(pb.left), int32(pb.top)
	p.words = func(yield func(cellWord) bool) {
		for word := range pb.words.all {
			if !yield(cellWord{word.x - left, word.y - top, word.cells}) {
				return
			}
		}
		for run := range pb.runs.all {
			for done := int32(0); done < run.length; done += 64 {
				if !yield(cellWord{run.x + done - left, run.y - top, 1<<min(run.length-done, 64) - 1}) {
					return
				}
			}
		}
	}
}

// A blockList is a list that grows without being copied. A slice of a gigabyte needs twice that while it grows.
type blockList[T any] struct {
	full   [][]T
	last   []T
	length int
}

func (l *blockList[T]) add(item T) {
	const blockLength = 1 << 14
	if len(l.last) == blockLength {
		l.full = append(l.full, l.last)
		l.last = make([]T, 0, blockLength)
	}
	l.last = append(l.last, item)
	l.length++
}

func (l *blockList[T]) all(yield func(T) bool) {
	for _, block := range slices.Concat(l.full, [][]T{l.last}) {
		for _, item := range block {
			if !yield(item) {
				return
			}
		}
	}
}
