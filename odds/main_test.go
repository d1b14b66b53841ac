package odds

import (
	"context"
	"flag"
	"math/big"
	"testing"

	"pgregory.net/rapid"
	_ "pgregory.net/rapid"
)

// TestMain fixes the seed, so that a failure can be reproduced. Pass -rapid.seed=0 for random cases.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func largeBudget() *Budget { return NewBudget(context.Background(), 1e11, 1<<30) }

// anyDie draws fair and loaded dice, with and without gaps.
var anyDie = rapid.Custom(func(t *rapid.T) Dist[int] {
	if rapid.Bool().Draw(t, "fair") {
		return Die(rapid.IntRange(1, 6).Draw(t, "sides"))
	}
	limit := rapid.SampledFrom([]int{3, 12, 1000}).Draw(t, "limit")
	return Uniform(rapid.SliceOfN(rapid.IntRange(-limit, limit), 1, 6).Draw(t, "faces")...)
})

// checkSameDist checks that two distributions have equal probabilities, and that they add up to 1.
func checkSameDist[T comparable](t rapid.TB, got Dist[T], err error, want Dist[T]) {
	t.Helper()
	if err != nil || got.Len() != want.Len() {
		t.Fatalf("got %v, %v; want %v", got, err, want)
	}
	sum := new(big.Rat)
	for outcome, chance := range got.Chances() {
		sum.Add(sum, chance)
		if chance.String() != want.Chance(outcome).String() {
			t.Fatalf("%v has chance %v; want %v", outcome, chance, want.Chance(outcome))
		}
	}
	if sum.String() != "1/1" {
		t.Fatalf("the chances sum to %v", sum)
	}
}
