package genome

import (
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// A variant is a gene that differs from its elder: its code, then three bits of action.
type variant uint32

func newVariant(code int32, action Action) variant { return variant(code)<<3 | variant(action) }

func (v variant) code() int32    { return int32(v >> 3) }
func (v variant) action() Action { return Action(v & 7) }

// A family lists the variants of one elder, by rising code. It never changes, and is nil if there
// are none. So equal genes always have equal lists.
type family struct {
	variants []variant
	hash     lab.Seed // a sum over the variants, so that one can be changed without reading the rest
}

func newFamily(variants []variant) *family {
	if len(variants) == 0 {
		return nil
	}
	return &family{variants: variants, hash: hashOf(variants)}
}

func hashOf(variants []variant) (sum lab.Seed) {
	for _, v := range variants {
		sum += lab.Seed(0).Trial(int(v))
	}
	return sum
}

// familyOf returns the family whose genes have the given codes and actions. The first is the elder.
func familyOf(codes []int32, actionOf func(code int32) Action) *family {
	var variants []variant
	elder := actionOf(codes[0])
	for _, code := range codes[1:] {
		if action := actionOf(code); action != elder {
			variants = append(variants, newVariant(code, action))
		}
	}
	return newFamily(variants)
}

// find returns where a code is listed, or would be.
func (f *family) find(code int32) (at int, listed bool) {
	at, _ = slices.BinarySearch(f.variants, newVariant(code, 0))
	return at, at < len(f.variants) && f.variants[at].code() == code
}

// with returns the family after a gene other than the elder has changed.
func (f *family) with(gene variant, elder Action) *family {
	old := copyOf(f)
	from, listed := old.find(gene.code())
	to := from
	if listed {
		to++
	}
	added := []variant{gene}
	if gene.action() == elder {
		added = nil
	}
	variants := slices.Concat(old.variants[:from], added, old.variants[to:])
	if len(variants) == 0 {
		return nil
	}
	return &family{variants: variants, hash: old.hash - hashOf(old.variants[from:to]) + hashOf(added)}
}

func (f *family) equal(other *family) bool {
	return f == other || slices.Equal(copyOf(f).variants, copyOf(other).variants)
}
