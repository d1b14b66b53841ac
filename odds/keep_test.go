package odds

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestKeepMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var pool []Dice
		rolls := Sure([6]int{})
		size := 0
		for range rapid.IntRange(1, 3).Draw(t, "groups") {
			dice := Dice{Count: rapid.IntRange(0, min(4, 5-size)).Draw(t, "count"), Die: anyDie.Draw(t, "die")}
			pool = append(pool, dice)
			for ; size < poolSize(pool); size++ {
				rolls, _ = Combine(largeBudget(), rolls, dice.Die, func(roll [6]int, face int) [6]int {
					roll[size] = face
					return roll
				})
			}
		}
		lowest := rapid.IntRange(0, size).Draw(t, "lowest")
		highest := rapid.IntRange(0, size).Draw(t, "highest")
		got, err := Keep(largeBudget(), pool, lowest, highest)
		checkSameDist(t, got, err, Map(rolls, func(roll [6]int) (sum int) {
			slices.Sort(roll[:size])
			for i := lowest; i < size-highest; i++ {
				sum += roll[i]
			}
			return sum
		}))
	})
}

func TestFastPathsMatchGeneralOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		die := Uniform(rapid.SliceOfN(rapid.IntRange(-3, 5), 1, 12).Draw(t, "faces")...)
		n := rapid.IntRange(2, 30).Draw(t, "n")
		dropped := rapid.IntRange(0, n-1).Draw(t, "dropped")
		highest := rapid.IntRange(0, n-1-dropped).Draw(t, "highest")
		addFaces := func(sum, _, face, count int) int { return sum + face*count }
		want, _ := Rank(largeBudget(), []Dice{{n, die}}, dropped, highest, addFaces)
		got, err := Keep(largeBudget(), []Dice{{n, die}}, dropped, highest)
		checkSameDist(t, got, err, want)

		narrowDie := anyDie.Filter(func(d Dist[int]) bool { return span(Sorted(d)) < 9 })
		other, _ := Sum(largeBudget(), n, narrowDie.Draw(t, "other"))
		want, _ = Combine(largeBudget(), got, other, func(x, y int) int { return x + y })
		got, err = Add(largeBudget(), got, other)
		checkSameDist(t, got, err, want)
		for value, chance := range got.Floats() {
			if exact, _ := got.Chance(value).Float64(); math.Abs(chance/exact-1) > 1e-15 {
				t.Fatalf("%d has chance %v; want %v", value, chance, exact)
			}
		}
	})
}

func TestDiceThatCannotBeRolledAreErrors(t *testing.T) {
	failure := func(_ Dist[int], err error) error { return err }
	for what, err := range map[string]error{
		"adding no faces":     failure(Add(largeBudget(), Die(6), Die(0))),
		"summing no faces":    failure(Sum(largeBudget(), 2, Die(0))),
		"keeping of no faces": failure(Keep(largeBudget(), []Dice{{3, Die(0)}}, 1, 0)),
		"dropping -1 dice":    failure(Keep(largeBudget(), []Dice{{3, Die(6)}}, -1, 0)),
	} {
		if err == nil {
			t.Errorf("%s gives no error", what)
		}
	}
}

func TestDroppingFromBothEndsIsCheap(t *testing.T) {
	got, err := Keep(NewBudget(t.Context(), 5e8, 1<<24), []Dice{{100, Die(20)}}, 10, 10)
	if err != nil || Mean(got).RatString() != "840" {
		t.Fatalf("got %d results, %v", got.Len(), err)
	}
}
