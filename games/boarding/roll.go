package boarding

// A rollRange is the inclusive range from which an attack or a defence is rolled, uniformly.
type rollRange struct{ low, high int }

// rangeOf returns the range for an attack or defence level, which is about ±10%. A level below 10 is not rolled.
func rangeOf(level int) rollRange {
	if level < 10 {
		return rollRange{low: level, high: level}
	}
	return rollRange{low: level - level/10, high: level + level/10 - 1}
}

func (r rollRange) size() int { return r.high - r.low + 1 }

// countPairsAbove counts the pairs of rolls for which defence − attack > x. All pairs form a rectangle, and these
// are the part beyond a diagonal. It is counted by inclusion–exclusion over four triangles, one at each corner.
func countPairsAbove(x int, attack, defence rollRange) int {
	triangle := func(side int) int { return max(side, 0) * (side - 1) / 2 }
	return triangle(defence.high-attack.low-x+1) - triangle(defence.low-attack.low-x) -
		triangle(defence.high-attack.high-x) + triangle(defence.low-attack.high-x-1)
}
