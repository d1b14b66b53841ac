package genome

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A override is a gene that differs from its elder: its code, then three bits of action.
type override uint32

func newOverride(code int32, action Action) override { return override(code)<<3 | override(action) }

func (v override) code() int32    { return int32(v >> 3) }
func (v override) action() Action { return Action(v & 7) }

// A overrideList lists the variants of one elder, by rising code. It never changes, and is nil if there
// are none. So equal genes always have equal lists.
type overrideList struct {
	items []override
	hash  lab.Seed // a sum over the variants, so that one can be changed without reading the rest
}

func newOverrideList(items []override) *overrideList {
	if len(items) == 0 {
		return nil
	}
	return &overrideList{items: items, hash: hashOf(items)}
}

func hashOf(items []override) (sum lab.Seed) {
	for _, v := range items {
		sum += lab.Seed(0).Trial(int(v))
	}
	return sum
}

// overridesOf returns the family whose genes have the given codes and actions. The first is the elder.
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

// find returns where a code is listed, or would be.
func (f *overrideList) find(code int32) (at int, listed bool) {
	at, _ = slices.BinarySearch(f.items, newOverride(code, 0))
	return at, at < len(f.items) && f.items[at].code() == code
}

// with returns the family after a gene other than the elder has changed.
func (f *overrideList) with(gene override, base Action) *overrideList {
	old := valueOrZero(f)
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

func (f *overrideList) equal(other *overrideList) bool {
	return f == other || slices.Equal(valueOrZero(f).items, valueOrZero(other).items)
}
