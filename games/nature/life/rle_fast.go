package life

import "math/bits"

// A symbolEffect describes one RLE character, so that decodeShortRuns can apply it without branching. In a random
// pattern the next character is unpredictable, and a mispredicted branch costs more than the decoding.
type symbolEffect struct {
	alive uint64 // all ones for a live cell
	cell  uint8  // all ones for a cell, which ends a run
	count uint8  // the length of the next run
	// decodeShortRuns stops at this character if stop shares a bit with the pending count. That happens at the second
	// digit of a number, and at any character that it does not handle.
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

// decodeShortRuns is the fast path of the RLE reader. It decodes runs of under ten cells while they fit in a word. It
// returns the cells, their number, and the number of characters consumed.
func decodeShortRuns(text []byte) (cells uint64, width, consumed int) {
	next, count := uint64(1), uint8(1) // next has the bit of the next cell
	for ; consumed < len(text) && next < 1<<(64-9); consumed++ {
		s := &symbolEffects[text[consumed]]
		if s.stop&count != 0 {
			break
		}
		after := next << (count & s.cell & 63)
		cells |= (after - next) & s.alive
		next, count = after, s.count
	}
	if count > 1 {
		consumed-- // leave the last digit unread, because its cell was not reached
	}
	return cells, bits.TrailingZeros64(next), consumed
}
