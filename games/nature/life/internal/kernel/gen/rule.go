package main

// lookUp finds the fates in the rule's table, choosing by one binary digit of the count after another.
func lookUp(set instructionSet, c count) vector {
	carry := set.and(c.low.twos, c.high.ones)
	digits := []vector{c.low.ones, set.xor(c.low.twos, c.high.ones), set.xor(c.high.twos, carry)}
	eights := set.and(c.high.twos, carry)

	// fate is for the counts from n that differ in their lowest digits only.
	var fate func(n, lowest int) vector
	fate = func(n, lowest int) vector {
		if lowest > 0 {
			return set.choose(digits[lowest-1], fate(n, lowest-1), fate(n+1<<(lowest-1), lowest-1))
		}
		entry := c.table.Offset(2 * stripBytes * n)
		return set.xor(set.and(load(set, c.self), entry.Offset(stripBytes)), entry)
	}
	return set.choose(eights, fate(0, len(digits)), fate(8, 0))
}
