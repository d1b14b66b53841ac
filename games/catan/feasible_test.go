package catan

import "testing"

func TestMinimalConflictFindsEverySubset(t *testing.T) {
	rules := []rule{{name: "a"}, {name: "b"}, {name: "c"}, {name: "d"}}
	bitSet := func(rules []rule) (set int) {
		for _, r := range rules {
			set |= 1 << (r.name[0] - 'a')
		}
		return set
	}
	for conflict := 1; conflict < 1<<len(rules); conflict++ {
		isFeasible := func(subset []rule) bool { return bitSet(subset)&conflict != conflict }
		if got := bitSet(minimalConflict(nil, rules, isFeasible)); got != conflict {
			t.Errorf("got %04b, want %04b", got, conflict)
		}
	}
}
