package odds

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func ample() *Budget { return NewBudget(context.Background(), 1e11, 1<<30) }

// anyDie draws fair and loaded dice, with and without gaps.
var anyDie = rapid.Custom(func(t *rapid.T) Dist[int] {
	if rapid.Bool().Draw(t, "fair") {
		return Die(rapid.IntRange(1, 6).Draw(t, "sides"))
	}
	reach := rapid.SampledFrom([]int{3, 12, 1000}).Draw(t, "reach")
	return Uniform(rapid.SliceOfN(rapid.IntRange(-reach, reach), 1, 6).Draw(t, "faces")...)
})

// same wants equal chances that sum to 1.
func same[T comparable](t rapid.TB, got Dist[T], err error, want Dist[T]) {
	t.Helper()
	if err != nil || got.Len() != want.Len() {
		t.Fatalf("got %v, %v; want %v", got, err, want)
	}
	sum := new(big.Rat)
	for outcome, chance := range got.Chances() {
		if sum.Add(sum, chance); chance.String() != want.Chance(outcome).String() {
			t.Fatalf("%v has chance %v; want %v", outcome, chance, want.Chance(outcome))
		}
	}
	if sum.String() != "1/1" {
		t.Fatalf("the chances sum to %v", sum)
	}
}

func TestKeepAgreesWithListingEveryRoll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var pool []Dice
		rolls, size := Sure([6]int{}), 0
		for range rapid.IntRange(1, 3).Draw(t, "groups") {
			dice := Dice{rapid.IntRange(0, min(4, 5-size)).Draw(t, "count"), anyDie.Draw(t, "die")}
			for pool = append(pool, dice); size < poolSize(pool); size++ {
				rolls, _ = Combine(ample(), rolls, dice.Die, func(roll [6]int, face int) [6]int { roll[size] = face; return roll })
			}
		}
		lowest, highest := rapid.IntRange(0, size).Draw(t, "lowest"), rapid.IntRange(0, size).Draw(t, "highest")
		got, err := Keep(ample(), pool, lowest, highest)
		same(t, got, err, Map(rolls, func(roll [6]int) (sum int) {
			slices.Sort(roll[:size])
			for i := lowest; i < size-highest; i++ {
				sum += roll[i]
			}
			return sum
		}))
	})
}

func TestFastPathsAgreeWithPlainOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		die := Uniform(rapid.SliceOfN(rapid.IntRange(-3, 5), 1, 12).Draw(t, "faces")...)
		n := rapid.IntRange(2, 30).Draw(t, "n")
		dropped := rapid.IntRange(0, n-1).Draw(t, "dropped")
		highest := rapid.IntRange(0, n-1-dropped).Draw(t, "highest")
		want, _ := Rank(ample(), []Dice{{n, die}}, dropped, highest, func(sum, _, face, count int) int { return sum + face*count })
		got, err := Keep(ample(), []Dice{{n, die}}, dropped, highest)
		same(t, got, err, want)

		other, _ := Sum(ample(), n, anyDie.Filter(func(d Dist[int]) bool { return span(Sorted(d)) < 9 }).Draw(t, "other"))
		want, _ = Combine(ample(), got, other, func(x, y int) int { return x + y })
		got, err = Add(ample(), got, other)
		same(t, got, err, want)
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
		"adding no faces":     failure(Add(ample(), Die(6), Die(0))),
		"summing no faces":    failure(Sum(ample(), 2, Die(0))),
		"keeping of no faces": failure(Keep(ample(), []Dice{{3, Die(0)}}, 1, 0)),
		"dropping -1 dice":    failure(Keep(ample(), []Dice{{3, Die(6)}}, -1, 0)),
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

// The answer to a chain is the one that a further step from the start leaves unchanged.
func TestSolveMeetsItsOwnEquations(t *testing.T) {
	const never = -1
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 9).Draw(t, "states")
		moves := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 4), n, n).Draw(t, "moves")
		solve := func(start Dist[int]) Dist[int] {
			ending, err := Solve(ample(), start, func(s int) (Dist[int], error) { return Uniform(moves[s]...), nil })
			if err != nil {
				t.Fatal(err)
			}
			var ends Tally[bool]
			ends.Add(false, ending.Never.Num())
			ends.Add(true, new(big.Int).Sub(ending.Never.Denom(), ending.Never.Num()))
			all, _ := Mix(ample(), ends.Dist(), func(ends bool) (Dist[int], error) {
				return map[bool]Dist[int]{true: ending.States, false: Sure(never)}[ends], nil
			})
			return all
		}
		for state, next := range moves {
			want := Sure(state)
			if len(next) > 0 {
				want, _ = Mix(ample(), Uniform(next...), func(s int) (Dist[int], error) { return solve(Sure(s)), nil })
				same(t, solve(Uniform(next...)), nil, want)
			}
			same(t, solve(Sure(state)), nil, want)
		}
	})
}

func ruin(goal int) func(int) (Dist[int], error) {
	return func(purse int) (Dist[int], error) {
		if purse == 0 || purse == goal {
			return Dist[int]{}, nil
		}
		return Uniform(purse-1, purse-1, purse+1), nil
	}
}

func TestGamblersRuinMeetsItsFormula(t *testing.T) {
	ending, err := Solve(ample(), Sure(70), ruin(200))
	less1 := func(n int) *big.Int { return new(big.Int).Sub(power(big.NewInt(2), n), one) }
	if want := new(big.Rat).SetFrac(less1(70), less1(200)); err != nil || ending.States.Chance(200).Cmp(want) != 0 {
		t.Errorf("got %v, %v; want %v", ending.States.Chance(200), err, want)
	}
}

func TestBudgetsStopLongWork(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, work := range map[string]func(*Budget) error{
		"sum":     func(b *Budget) error { _, err := Sum(b, 1000, Die(1000)); return err },
		"highest": func(b *Budget) error { _, err := Keep(b, []Dice{{1000, Die(100)}}, 500, 0); return err },
		"middle":  func(b *Budget) error { _, err := Keep(b, []Dice{{1000, Die(100)}}, 5, 5); return err },
		"ranked":  func(b *Budget) error { _, err := Keep(b, []Dice{{500, Die(100)}, {500, Die(99)}}, 5, 5); return err },
		"chain":   func(b *Budget) error { _, err := Solve(b, Sure(1), ruin(-1)); return err },
	} {
		for _, b := range []*Budget{NewBudget(t.Context(), 1e6, 1<<40), NewBudget(t.Context(), 1e18, 1<<16)} {
			if err := work(b); !errors.Is(err, ErrTooLarge) {
				t.Errorf("%s gave %v", name, err)
			}
		}
		if err := work(NewBudget(cancelled, 1e18, 1<<40)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v when cancelled", name, err)
		}
	}
}

// risk is a battle of so many armies a side. A round's odds are given as the attacker's losses.
func risk(armies int) (Ending[[2]int], error) {
	var rounds [4][3]Dist[int]
	best := func(n int) Dist[[3]int] {
		d, _ := Rank(ample(), []Dice{{n, Die(6)}}, 0, 0, func(roll [3]int, _, face, count int) [3]int {
			for range count {
				roll[slices.Index(roll[:], 0)] = face
			}
			return roll
		})
		return d
	}
	return Solve(ample(), Sure([2]int{armies, armies}), func(s [2]int) (Dist[[2]int], error) {
		a, d := min(s[0], 3), min(s[1], 2)
		if a == 0 || d == 0 {
			return Dist[[2]int]{}, nil
		}
		if rounds[a][d].Len() == 0 {
			rounds[a][d], _ = Combine(ample(), best(a), best(d), func(ours, theirs [3]int) (lost int) {
				for i := range min(a, d) {
					if ours[i] <= theirs[i] {
						lost++
					}
				}
				return lost
			})
		}
		return Map(rounds[a][d], func(lost int) [2]int { return [2]int{s[0] - lost, s[1] - min(a, d) + lost} }), nil
	})
}

func TestRisk(t *testing.T) {
	ending, err := risk(30)
	if wins := Map(ending.States, func(s [2]int) bool { return s[1] == 0 }).Chance(true); err != nil || wins.FloatString(10) != "0.6761136326" {
		t.Errorf("got %v, %v", wins.FloatString(10), err)
	}
}

func BenchmarkRisk(b *testing.B) {
	for b.Loop() {
		_, _ = risk(30)
	}
}

func BenchmarkRuin(b *testing.B) {
	for b.Loop() {
		_, _ = Solve(ample(), Sure(500), ruin(1000))
	}
}
