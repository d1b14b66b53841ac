package boarding

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestClosedFormMatchesCountingEveryPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		attack := rapid.IntRange(0, 2500).Draw(t, "attack")
		defence := max(0, attack+rapid.IntRange(-700, 700).Draw(t, "difference"))
		var want [Bands]int
		for a := rangeOf(attack).low; a <= rangeOf(attack).high; a++ {
			for d := rangeOf(defence).low; d <= rangeOf(defence).high; d++ {
				x := d - a
				inBand := []bool{x > 550, x >= 401, x >= 151, x >= 41, x >= -40, x >= -150, x >= -400, x >= -550, true}
				want[slices.Index(inBand, true)]++
			}
		}
		if got := countPairsByBand(attack, defence); got != want {
			t.Fatalf("got %v; want %v", got, want)
		}
	})
}
