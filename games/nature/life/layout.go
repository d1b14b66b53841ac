package life

import "github.com/ludoprobe/ludoprobe/games/nature/life/internal/kernel"

// A layout describes how one generation is stored: row by row, at one bit for each cell.
//
// A ring of ghost cells copies the opposite edges, so that a kernel need not handle wrapping. Each row is padded to a
// whole number of strips, plus one more strip for the ghost cells. The rest of the padding may hold garbage, which
// never affects a real cell.
type layout struct {
	width, height int
	words         int    // the number of words that hold a row's cells
	stride        int    // words from one row to the next
	lastWordMask  uint64 // the real cells of a row's last word
	lastStripMask kernel.Cells
}

func newLayout(width, height int) layout {
	l := layout{width: width, height: height, words: (width + 63) / 64, lastWordMask: ^uint64(0) >> (-width & 63)}
	strips := (l.words + kernel.Words - 1) / kernel.Words
	l.stride = (strips + 1) * kernel.Words
	last := (l.words - 1) % kernel.Words
	copy(l.lastStripMask[:last], fullStripMask[:])
	l.lastStripMask[last] = l.lastWordMask
	return l
}

var fullStripMask = func() (cells kernel.Cells) {
	for i := range cells {
		cells[i] = ^uint64(0)
	}
	return cells
}()

func (l *layout) newCells() []uint64 { return make([]uint64, l.rowStart(l.height+1)) }

// rowStart returns where a row starts. Rows -1 and height are ghosts.
func (l *layout) rowStart(y int) int { return kernel.Words + (y+1)*l.stride }

func (l *layout) row(cells []uint64, y int) []uint64 { return cells[l.rowStart(y):][:l.words] }

// updateGhosts refreshes the ghost cells that copy rows top to bottom-1.
func (l *layout) updateGhosts(cells []uint64, top, bottom int) {
	words, stride, used := l.words, l.stride, l.width&63
	for at, end := l.rowStart(top), l.rowStart(bottom); at < end; at += stride {
		first, last := cells[at], cells[at+words-1]
		if used == 0 {
			cells[at-1], cells[at+words] = last, first
		} else {
			cells[at-1] = last << (-used & 63)
			cells[at+words-1] = last&l.lastWordMask | first<<used
		}
	}
	repeat := func(to, from int) { copy(cells[l.rowStart(to)-1:][:l.words+2], cells[l.rowStart(from)-1:]) }
	if top == 0 {
		repeat(l.height, 0)
	}
	if bottom == l.height {
		repeat(-1, l.height-1)
	}
}
