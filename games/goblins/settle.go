package goblins

import "github.com/ludoprobe/ludoprobe/lab"

// firstLook is the fewest games a world at which a mean score is near enough to normal.
const firstLook = 25

// looks returns the numbers of games at which the contest may end.
func (c Contest) looks() []int {
	if c.Settle == 0 {
		return []int{c.Games}
	}
	return lab.Looks(firstLook, c.Games)
}

// decided reports whether each of the top tribes beats all those below it.
//
// A wrong order needs one of the truly best tribes to seem beaten, at some look, by one that is no
// better. The 5% risk is shared equally among all the ways in which that can happen (Bonferroni).
func (b scoreboard) decided(top, looks int) bool {
	ways := looks * top * (len(b.order) - 1)
	confidence := 1 - (1-lab.Confidence)/float64(ways)
	for place, tribe := range b.order[:top] {
		for _, lower := range b.order[place+1:] {
			if !b.beats(tribe, lower, confidence) {
				return false
			}
		}
	}
	return true
}
