package genome

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// An override is a derived gene whose action differs from its base gene's. The low three bits are the action, and the
// rest is the gene's code.
type override uint32

func newOverride(code int32, action Action) override { return override(code)<<3 | override(action) }

func (o override) code() int32    { return int32(o >> 3) }
func (o override) action() Action { return Action(o & 7) }

// An overrideList holds the overrides of one base gene, sorted by code. It is immutable, and nil if there are none.
// The form is canonical: equal genes always give equal lists.
type overrideList struct {
	items []override
	hash  lab.Seed // the sum of the items' hashes, so that it can be updated incrementally
}

func newOverrideList(items []override) *overrideList {
	if len(items) == 0 {
		return nil
	}
	return &overrideList{items: items, hash: hashOf(items)}
}

func hashOf(items []override) (sum lab.Seed) {
	for _, o := range items {
		sum += lab.Seed(0).Trial(int(o))
	}
	return sum
}

// overridesOf returns the overrides for the genes with the given codes. The first code is the base gene's.
func overridesOf(codes []int32, actionOf func(code int32) Action) *overrideList {
	var items []override
	base := actionOf(codes[0])
	for _, code := range codes[1:] {
		if action := actionOf(code); action != base {
			items = append(items, newOverride(code, action))
		}
	}
	return newOverrideList(items)
}

// find returns the index of a code in the list, or where it would be inserted.
func (l *overrideList) find(code int32) (at int, listed bool) {
	at, _ = slices.BinarySearch(l.items, newOverride(code, 0))
	return at, at < len(l.items) && l.items[at].code() == code
}

// with returns a copy of the list in which one derived gene has changed. Base is the base gene's action.
func (l *overrideList) with(gene override, base Action) *overrideList {
	old := valueOrZero(l)
	from, listed := old.find(gene.code())
	to := from
	if listed {
		to++
	}
	added := []override{gene}
	if gene.action() == base {
		added = nil
	}
	items := slices.Concat(old.items[:from], added, old.items[to:])
	if len(items) == 0 {
		return nil
	}
	return &overrideList{items: items, hash: old.hash - hashOf(old.items[from:to]) + hashOf(added)}
}

func (l *overrideList) equal(other *overrideList) bool {
	return l == other || slices.Equal(valueOrZero(l).items, valueOrZero(other).items)
}
