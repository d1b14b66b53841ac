package retreat

import (
	"slices"
	"sort"
)

// A Limit is how large one stack may be without making the computer flee, all else being as it is.
type Limit struct {
	Creature string `json:"creature"`
	Count    int    `json:"count"` // in the battle
	// Stays lists the ranges of counts at which it stays, rising. There may be several, since magic can count for less
	// as an army grows. They start from 0 if there are other stacks, and one that ends at MaxCount has no end.
	Stays [][2]int `json:"stays"`
}

// Limits returns a Limit for each of the opponent's stacks.
func (b Battle) Limits(rules Rules) (limits []Limit, err error) {
	if err := b.Check(); err != nil {
		return nil, err
	}
	for i := range b.Opponent.Army {
		limits = append(limits, b.limit(rules, func(b *Battle) *Side { return &b.Opponent }, i))
	}
	return limits, nil
}

// steadyFrom is a count at which even peasants outweigh all magic, and are past every step in the danger level.
// Beyond it, the decision changes at most once.
const steadyFrom = 2000

func (b Battle) limit(rules Rules, sideOf func(*Battle) *Side, stack int) Limit {
	side := sideOf(&b)
	side.Army = slices.Clone(side.Army)
	_, name := tables().creatures.get(side.Army[stack].Creature)
	limit := Limit{Creature: name, Count: side.Army[stack].Count, Stays: [][2]int{}}
	stays := func(count int) bool {
		side.Army[stack].Count = count
		return !b.decide(rules).Flees
	}
	add := func(from, to int) {
		if last := len(limit.Stays) - 1; last >= 0 && limit.Stays[last][1] == from-1 {
			limit.Stays[last][1] = to
		} else if from <= to {
			limit.Stays = append(limit.Stays, [2]int{from, to})
		}
	}
	for count := side.leastCount(); count < steadyFrom; count++ {
		if stays(count) {
			add(count, count)
		}
	}
	atFirst := stays(steadyFrom)
	change := steadyFrom + sort.Search(MaxCount+1-steadyFrom, func(i int) bool { return stays(steadyFrom+i) != atFirst })
	if atFirst {
		add(steadyFrom, change-1)
	} else {
		add(change, MaxCount)
	}
	return limit
}

// nearestChange returns the count nearest to the stack's own at which the decision is the other one.
func (l Limit) nearestChange(least int) (count int, found bool) {
	stays := func(n int) bool {
		return slices.ContainsFunc(l.Stays, func(r [2]int) bool { return r[0] <= n && n <= r[1] })
	}
	for _, r := range l.Stays {
		for _, n := range []int{r[0] - 1, r[0], r[1], r[1] + 1} {
			if n >= least && n <= MaxCount && stays(n) != stays(l.Count) && (!found || distance(n, l.Count) < distance(count, l.Count)) {
				count, found = n, true
			}
		}
	}
	return count, found
}

func distance(a, b int) int { return max(a-b, b-a) }

// leastCount is how small one stack can get: an army needs somebody.
func (s Side) leastCount() int {
	if len(s.Army) > 1 {
		return 0
	}
	return 1
}
