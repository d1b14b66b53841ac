package kernel

var portable = Path{"portable", stepByColumns(conwayColumn), stepByColumns(anyRuleColumn)}

// A columnFunc steps a column that is one word wide, from index at up to end. It returns the OR of all changed bits.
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

// without subtracts cells that were added to the sum.
func (s bitSum) without(cells uint64) bitSum {
	return bitSum{s.ones ^ cells, s.twos &^ (cells &^ s.ones)}
}

func conwayColumn(to, from []uint64, at, end, stride int, _ *table) (changes uint64) {
	to = to[:len(from)] // removes a bounds check in the loop
	for above, here := sumRow(from, at-stride), sumRow(from, at); at < end; at += stride {
		self := from[at]
		sides, below := here.without(self), sumRow(from, at+stride)
		low, high := fullAdd(above.ones, sides.ones, below.ones), fullAdd(above.twos, sides.twos, below.twos)
		// A cell has 2 or 3 neighbours if the twos add up to exactly one.
		// It then lives if the ones bit is set (3 neighbours) or if it is already alive.
		next := (low.twos ^ high.ones) &^ high.twos & (low.ones | self)
		changes |= to[at] ^ next
		to[at] = next
		above, here = here, below
	}
	return changes
}

func anyRuleColumn(to, from []uint64, at, end, stride int, rule *table) (changes uint64) {
	for ; at < end; at += stride {
		above, sides, below := sumRow(from, at-stride), sumRow(from, at).without(from[at]), sumRow(from, at+stride)
		low, high := fullAdd(above.ones, sides.ones, below.ones), fullAdd(above.twos, sides.twos, below.twos)
		next := rule.apply(from[at], low, high)
		changes |= to[at] ^ next
		to[at] = next
	}
	return changes
}

// apply returns the next states of cells that have low + 2×high neighbours.
func (t *table) apply(self uint64, low, high bitSum) uint64 {
	ones, twos, carry := low.ones, low.twos^high.ones, low.twos&high.ones
	fours, eights := high.twos^carry, high.twos&carry
	next := func(n int) uint64 { return t[n].born[0] ^ t[n].opposite[0]&self }
	zeroToThree := selectBits(twos, selectBits(ones, next(0), next(1)), selectBits(ones, next(2), next(3)))
	fourToSeven := selectBits(twos, selectBits(ones, next(4), next(5)), selectBits(ones, next(6), next(7)))
	return selectBits(eights, selectBits(fours, zeroToThree, fourToSeven), next(8))
}

func selectBits(by, ifClear, ifSet uint64) uint64 { return ifClear ^ (ifClear^ifSet)&by }
