package boarding

// A level is rolled uniformly from low to high.
type level struct{ low, high int }

func rolled(l int) level {
	if l < 10 {
		return level{l, l}
	}
	return level{l - l/10, l + l/10 - 1}
}

func (l level) width() int { return l.high - l.low + 1 }

// pairsOver counts the pairs of rolls in which defence − attack > x. They are the corner
// of a rectangle that a diagonal cuts off: a triangle, less the parts that stick out.
func pairsOver(x int, attack, defence level) int {
	triangle := func(side int) int { return max(side, 0) * (side - 1) / 2 }
	return triangle(defence.high-attack.low-x+1) - triangle(defence.low-attack.low-x) -
		triangle(defence.high-attack.high-x) + triangle(defence.low-attack.high-x-1)
}
