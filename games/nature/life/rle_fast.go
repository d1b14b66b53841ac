package life

import "math/bits"

// A symbolEffect is what one character of RLE does, in a form that needs no branch:
// in a soup the next character cannot be predicted, and a wrong guess costs more than the work.
type symbolEffect struct {
	alive uint64 // all ones for a live cell
	cell  uint8  // all ones for a cell, which ends a run
	count uint8  // the length of the next run
	// The character is beyond decodeShortRuns if this has a bit in common with the count before it.
	stop uint8
}

var symbolEffects = func() (table [256]symbolEffect) {
	for c := range table {
		switch {
		case c == 'o' || c == 'A':
			table[c] = symbolEffect{alive: ^uint64(0), cell: 0xFF, count: 1}
		case c == 'b' || c == '.':
			table[c] = symbolEffect{cell: 0xFF, count: 1}
		case '2' <= c && c <= '9':
			table[c] = symbolEffect{count: uint8(c - '0'), stop: 0xFE}
		default:
			table[c] = symbolEffect{stop: 0xFF}
		}
	}
	return table
}()

// decodeShortRuns reads runs of under ten cells for as long as they fit in a word.
// It returns the cells, how many they are, and how many characters they took.
func decodeShortRuns(text []byte) (cells uint64, width, taken int) {
	next, count := uint64(1), uint8(1) // next has the bit of the next cell
	for ; taken < len(text) && next < 1<<(64-9); taken++ {
		s := &symbolEffects[text[taken]]
		if s.stop&count != 0 {
			break
		}
		after := next << (count & s.cell & 63)
		cells |= (after - next) & s.alive
		next, count = after, s.count
	}
	if count > 1 {
		taken-- // a count without its cell
	}
	return cells, bits.TrailingZeros64(next), taken
}
