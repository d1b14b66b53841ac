package kernel

var portable = Path{"portable", stepByColumns(conwayColumn), stepByColumns(anyRuleColumn)}

// A columnFunc function steps the words from at to just before end, and returns the cells that changed in any of them.
type columnFunc func(to, from []uint64, at, end, stride int, rule *table) (changes uint64)

func stepByColumns(step columnFunc) stripFunc {
	return func(to, from []uint64, at, stride, rows int, watched *Cells, rule *table) bool {
		var changes uint64
		for i := 0; i < Words && watched[i] != 0; i++ {
			changes |= step(to, from, at+i, at+i+rows*stride, stride, rule) & watched[i]
		}
		return changes != 0
	}
}

// A bitSum is 64 numbers from 0 to 3, one at each bit.
type bitSum struct{ ones, twos uint64 }

func fullAdd(a, b, c uint64) bitSum { return bitSum{a ^ b ^ c, a&b | (a^b)&c} }

// sumRow adds each cell of a word to those on its west and east.
func sumRow(cells []uint64, at int) bitSum {
	word := cells[at]
	return fullAdd(word<<1|cells[at-1]>>63, word>>1|cells[at+1]<<63, word)
}

// without takes away cells that are part of the sum.
func (s bitSum) without(cells uint64) bitSum {
	return bitSum{s.ones ^ cells, s.twos &^ (cells &^ s.ones)}
}

func conwayColumn(to, from []uint64, at, end, stride int, _ *table) (changes uint64) {
	to = to[:len(from)] // spares a check of bounds in the loop
	for above, here := sumRow(from, at-stride), sumRow(from, at); at < end; at += stride {
		self := from[at]
		sides, below := here.without(self), sumRow(from, at+stride)
		low, high := fullAdd(above.ones, sides.ones, below.ones), fullAdd(above.twos, sides.twos, below.twos)
		// Exactly one two makes 2 or 3 neighbours, and then it takes a one or a live cell.
		next := (low.twos ^ high.ones) &^ high.twos & (low.ones | self)
		changes, to[at] = changes|(to[at]^next), next
		above, here = here, below
	}
	return changes
}

func anyRuleColumn(to, from []uint64, at, end, stride int, rule *table) (changes uint64) {
	for ; at < end; at += stride {
		above, sides, below := sumRow(from, at-stride), sumRow(from, at).without(from[at]), sumRow(from, at+stride)
		next := rule.apply(from[at], fullAdd(above.ones, sides.ones, below.ones), fullAdd(above.twos, sides.twos, below.twos))
		changes, to[at] = changes|(to[at]^next), next
	}
	return changes
}

// apply returns the fates of cells that have low + 2×high neighbours.
func (t *table) apply(self uint64, low, high bitSum) uint64 {
	ones, twos, carry := low.ones, low.twos^high.ones, low.twos&high.ones
	fours, eights := high.twos^carry, high.twos&carry
	fate := func(n int) uint64 { return t[n].born[0] ^ t[n].opposite[0]&self }
	zeroToThree := selectBits(twos, selectBits(ones, fate(0), fate(1)), selectBits(ones, fate(2), fate(3)))
	fourToSeven := selectBits(twos, selectBits(ones, fate(4), fate(5)), selectBits(ones, fate(6), fate(7)))
	return selectBits(eights, selectBits(fours, zeroToThree, fourToSeven), fate(8))
}

func selectBits(by, ifClear, ifSet uint64) uint64 { return ifClear ^ (ifClear^ifSet)&by }
