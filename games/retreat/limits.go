package retreat

import (
	"slices"
	"sort"
)

// A Limit says how large one stack may be without making the computer flee, if nothing else changes.
type Limit struct {
	Creature string `json:"creature"`
	Count    int    `json:"count"` // in the battle
	// Stays lists the ranges of counts at which it stays, in ascending order. There may be several, because magic
	// can count for less as an army grows. Counts start from 0 if the army has other stacks.
	// A range that ends at MaxCount has no upper limit.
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

// monotonicFrom is a count at which even peasants are stronger than any magic, and exceed every strength threshold
// of the danger level. Above it the decision changes at most once, so a binary search can find the change.
const monotonicFrom = 2000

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
		last := len(limit.Stays) - 1
		if last >= 0 && limit.Stays[last][1] == from-1 {
			limit.Stays[last][1] = to
		} else if from <= to {
			limit.Stays = append(limit.Stays, [2]int{from, to})
		}
	}
	for count := side.minCount(); count < monotonicFrom; count++ {
		if stays(count) {
			add(count, count)
		}
	}
	staysAtFirst := stays(monotonicFrom)
	change := monotonicFrom + sort.Search(MaxCount+1-monotonicFrom, func(i int) bool {
		return stays(monotonicFrom+i) != staysAtFirst
	})
	if staysAtFirst {
		add(monotonicFrom, change-1)
	} else {
		add(change, MaxCount)
	}
	return limit
}

// nearestChange returns the count nearest to the stack's own at which the decision is reversed.
func (l Limit) nearestChange(minCount int) (count int, found bool) {
	stays := func(n int) bool {
		return slices.ContainsFunc(l.Stays, func(r [2]int) bool { return r[0] <= n && n <= r[1] })
	}
	for _, r := range l.Stays {
		for _, n := range []int{r[0] - 1, r[0], r[1], r[1] + 1} {
			if n < minCount || n > MaxCount || stays(n) == stays(l.Count) {
				continue
			}
			if !found || distance(n, l.Count) < distance(count, l.Count) {
				count, found = n, true
			}
		}
	}
	return count, found
}

func distance(a, b int) int { return max(a-b, b-a) }

// minCount returns the smallest size of one stack. It is 1 for the only stack, because an army cannot be empty.
func (s Side) minCount() int {
	if len(s.Army) > 1 {
		return 0
	}
	return 1
}
