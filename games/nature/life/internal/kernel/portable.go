package kernel

var portable = Path{"portable", byColumns(conwayColumn), byColumns(anyRuleColumn)}

// A column function steps the words from at to just before end, and returns the cells that changed in any of them.
type column func(to, from []uint64, at, end, stride int, rule *table) (changes uint64)

func byColumns(step column) stepStrip {
	return func(to, from []uint64, at, stride, rows int, watched *Cells, rule *table) bool {
		var changes uint64
		for i := 0; i < Words && watched[i] != 0; i++ {
			changes |= step(to, from, at+i, at+i+rows*stride, stride, rule) & watched[i]
		}
		return changes != 0
	}
}

// A sum is 64 numbers from 0 to 3, one at each bit.
type sum struct{ ones, twos uint64 }

func add(a, b, c uint64) sum { return sum{a ^ b ^ c, a&b | (a^b)&c} }

// across adds each cell of a word to those on its west and east.
func across(cells []uint64, at int) sum {
	word := cells[at]
	return add(word<<1|cells[at-1]>>63, word>>1|cells[at+1]<<63, word)
}

// without takes away cells that are part of the sum.
func (s sum) without(cells uint64) sum { return sum{s.ones ^ cells, s.twos &^ (cells &^ s.ones)} }

func conwayColumn(to, from []uint64, at, end, stride int, _ *table) (changes uint64) {
	to = to[:len(from)] // spares a check of bounds in the loop
	for above, here := across(from, at-stride), across(from, at); at < end; at += stride {
		self := from[at]
		sides, below := here.without(self), across(from, at+stride)
		low, high := add(above.ones, sides.ones, below.ones), add(above.twos, sides.twos, below.twos)
		// Exactly one two makes 2 or 3 neighbours, and then it takes a one or a live cell.
		next := (low.twos ^ high.ones) &^ high.twos & (low.ones | self)
		changes, to[at] = changes|(to[at]^next), next
		above, here = here, below
	}
	return changes
}

func anyRuleColumn(to, from []uint64, at, end, stride int, rule *table) (changes uint64) {
	for ; at < end; at += stride {
		above, sides, below := across(from, at-stride), across(from, at).without(from[at]), across(from, at+stride)
		next := rule.apply(from[at], add(above.ones, sides.ones, below.ones), add(above.twos, sides.twos, below.twos))
		changes, to[at] = changes|(to[at]^next), next
	}
	return changes
}

// apply returns the fates of cells that have low + 2×high neighbours.
func (t *table) apply(self uint64, low, high sum) uint64 {
	ones, twos, carry := low.ones, low.twos^high.ones, low.twos&high.ones
	fours, eights := high.twos^carry, high.twos&carry
	fate := func(n int) uint64 { return t[n].born[0] ^ t[n].opposite[0]&self }
	zeroToThree := choose(twos, choose(ones, fate(0), fate(1)), choose(ones, fate(2), fate(3)))
	fourToSeven := choose(twos, choose(ones, fate(4), fate(5)), choose(ones, fate(6), fate(7)))
	return choose(eights, choose(fours, zeroToThree, fourToSeven), fate(8))
}

func choose(by, ifClear, ifSet uint64) uint64 { return ifClear ^ (ifClear^ifSet)&by }
