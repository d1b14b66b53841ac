package dice

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/odds"
)

// A group is like dice in a pool.
type group struct {
	count int
	shows roll // what each of them shows by now
	die   roll // what is rolled for one that is rolled again, or explodes
}

func (t table) pool(n *node) (roll, error) {
	p := n.pool
	if p.items != nil {
		groups, err := t.unlikeDice(n)
		if err != nil {
			return roll{}, err
		}
		return t.play(groups, p.modifiers)
	}
	counts, err := t.within(p.count, 0, maxDice, "dice")
	if err != nil {
		return roll{}, err
	}
	rollAll := func(die roll) (roll, error) {
		return t.thenRising(counts, func(count int) (roll, error) { return t.play([]group{{count, die, die}}, p.modifiers) })
	}
	if p.sides == nil {
		return rollAll(roll{Dist: odds.Uniform(p.faces...)})
	}
	sides, err := t.within(p.sides, 1, maxSides, "sides")
	if err != nil {
		return roll{}, err
	}
	return t.thenRising(sides, func(sides int) (roll, error) {
		if err := t.budget.Spend(sides * faceSteps); err != nil {
			return roll{}, err
		}
		return rollAll(roll{Dist: odds.Die(sides)})
	})
}

// within rolls a number of dice or sides.
func (t table) within(n *node, least, most int, what string) (roll, error) {
	r, err := t.roll(n)
	if err != nil {
		return roll{}, err
	}
	lowest, highest := r.bounds()
	if lowest < least {
		return roll{}, mistakef(n.at, "%d is too few %s; the least is %d", lowest, what, least)
	}
	if highest > most {
		return roll{}, mistakef(n.at, "%d is too many %s; the limit is %d", highest, what, most)
	}
	return r, nil
}

func (t table) unlikeDice(n *node) (groups []group, err error) {
	size := 0
	for _, item := range n.pool.items {
		g := group{count: 1}
		if p := item.pool; p != nil && p.isBare() {
			g.count = p.count.number
			item = &node{at: item.at, operator: "d", pool: &pool{count: &node{number: 1}, sides: p.sides, faces: p.faces}}
		}
		if size += g.count; size > maxDice {
			return nil, mistakef(item.at, "%d is too many dice; the limit is %d", size, maxDice)
		}
		if g.die, err = t.roll(item); err != nil {
			return nil, err
		}
		g.shows = g.die
		if last := len(groups) - 1; last >= 0 && alike(groups[last].die, g.die) {
			groups[last].count += g.count
		} else {
			groups = append(groups, g)
		}
	}
	return groups, nil
}

func alike(a, b roll) bool {
	if a.Len() != b.Len() || a.cutOff != b.cutOff {
		return false
	}
	for i := range a.Len() {
		x, xWeight := a.At(i)
		if y, yWeight := b.At(i); x != y || xWeight.Cmp(yWeight) != 0 {
			return false
		}
	}
	return true
}

// play applies modifiers to a pool from left to right, and sums what is left.
func (t table) play(groups []group, modifiers []modifier) (r roll, err error) {
	eachDie := modifiers
	if i := slices.IndexFunc(modifiers, modifier.ranks); i >= 0 {
		eachDie = modifiers[:i]
	}
	var dice []odds.Dice
	var cutOff float64
	size := 0
	for _, g := range groups {
		if err := t.budget.Spend(10*faceSteps + g.die.Len()*len(eachDie)); err != nil {
			return roll{}, err
		}
		shows, err := t.newFate(g.die, eachDie).of(g.shows)
		if err != nil {
			return roll{}, err
		}
		for range g.count {
			cutOff = either(cutOff, shows.cutOff)
		}
		dice, size = append(dice, odds.Dice{Count: g.count, Die: shows.Dist}), size+g.count
	}
	lowest, highest, rest := dropped(size, modifiers[len(eachDie):])
	if len(rest) == 0 {
		r.Dist, err = odds.Keep(t.budget, dice, lowest, highest)
	} else {
		r, err = t.playKept(groups, dice, lowest, highest, rest)
	}
	return roll{r.Dist, either(cutOff, r.cutOff)}, err
}

// dropped returns how many dice the leading keeps and drops take from each end of a pool, and the modifiers after them.
func dropped(size int, modifiers []modifier) (lowest, highest int, rest []modifier) {
	for rest = modifiers; len(rest) > 0 && rest[0].ranks(); rest = rest[1:] {
		left := size - lowest - highest
		switch n := min(rest[0].number, left); rest[0].name {
		case "kh":
			lowest += left - n
		case "kl":
			highest += left - n
		case "dh":
			highest += n
		case "dl":
			lowest += n
		}
	}
	return lowest, highest, rest
}
