package kernel

var portable = Path{
	Name: "portable",
	conway: func(to, from []uint64, at, stride, rows int, watched *Cells, _ *table) bool {
		return stepPortably(to, from, at, stride, rows, watched, nil)
	},
	anyRule: stepPortably,
}

// A sum is 64 numbers from 0 to 3, one at each bit.
type sum struct{ ones, twos uint64 }

func add(a, b, c uint64) sum { return sum{a ^ b ^ c, a&b | (a^b)&c} }

// beside returns the western and eastern neighbours of a word's cells.
func beside(cells []uint64, at int) (west, east uint64) {
	return cells[at]<<1 | cells[at-1]>>63, cells[at]>>1 | cells[at+1]<<63
}

func threeAcross(cells []uint64, at int) sum {
	west, east := beside(cells, at)
	return add(west, east, cells[at])
}

// stepPortably takes a nil rule for Conway's.
func stepPortably(to, from []uint64, at, stride, rows int, watched *Cells, rule *table) bool {
	var changes uint64
	for column := 0; column < Words && watched[column] != 0; column++ {
		i := at + column
		above, here := threeAcross(from, i-stride), threeAcross(from, i)
		for range rows {
			self, below := from[i], threeAcross(from, i+stride)
			sides := sum{here.ones ^ self, here.twos & (here.ones | ^self)}
			low := add(above.ones, below.ones, sides.ones)
			high := add(above.twos, below.twos, sides.twos)
			next := (low.ones | self) & (low.twos ^ high.ones) &^ high.twos
			if rule != nil {
				next = rule.apply(self, low, high)
			}
			changes |= (to[i] ^ next) & watched[column]
			to[i] = next
			above, here, i = here, below, i+stride
		}
	}
	return changes != 0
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
