package dice

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/ludoprobe/ludoprobe/odds"
)

// kept is the dice that a pool has kept: the worth of those that are settled, and a list of the others.
// The list is a string, so that equal ones are merged.
type kept struct {
	settled int
	open    string // of each: its group, face and count
}

// playKept applies further modifiers to the dice that are kept.
func (t table) playKept(groups []group, dice []odds.Dice, lowest, highest int, modifiers []modifier) (roll, error) {
	ranksAgain := slices.ContainsFunc(modifiers, modifier.ranks)
	var fates []*fate
	for _, g := range groups {
		fates = append(fates, t.newFate(g.die, modifiers))
	}
	hands, err := odds.Rank(t.budget, dice, lowest, highest, func(k kept, group, face, count int) kept {
		if !ranksAgain {
			if worth, settled := fates[group].settles(face); settled {
				return kept{k.settled + worth*count, k.open}
			}
		}
		list := []byte(k.open)
		for _, n := range []int{group, face, count} {
			list = binary.AppendVarint(list, int64(n))
		}
		return kept{k.settled, string(list)}
	})
	if err != nil {
		return roll{}, err
	}
	played := map[string]roll{}
	return mix(t, hands, func(k kept) (r roll, err error) {
		r, known := played[k.open]
		if !known {
			if r, err = t.play(k.openDice(groups), modifiers); err != nil {
				return roll{}, err
			}
			played[k.open] = r
		}
		return t.add(sure(k.settled), r)
	})
}

// openDice returns the list as a pool, in the order of the groups that its dice came from.
func (k kept) openDice(groups []group) (open []group) {
	var entries [][3]int
	for list := []byte(k.open); len(list) > 0; {
		var entry [3]int
		for i := range entry {
			n, size := binary.Varint(list)
			entry[i], list = int(n), list[size:]
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b [3]int) int { return cmp.Compare(a[0], b[0]) })
	for _, e := range entries {
		open = append(open, group{count: e[2], shows: sure(e[1]), die: roll{Dist: groups[e[0]].die.Dist}})
	}
	return open
}
