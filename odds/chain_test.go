package odds

import (
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Solving from a state must give the same result as taking one step and solving from there.
func TestSolveIsAFixedPoint(t *testing.T) {
	const never = -1
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 9).Draw(t, "states")
		moves := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 4), n, n).Draw(t, "moves")
		solve := func(start Dist[int]) Dist[int] {
			step := func(s int) (Dist[int], error) { return Uniform(moves[s]...), nil }
			ending, err := Solve(largeBudget(), start, step)
			if err != nil {
				t.Fatal(err)
			}
			var ends Tally[bool]
			ends.Add(false, ending.Never.Num())
			ends.Add(true, new(big.Int).Sub(ending.Never.Denom(), ending.Never.Num()))
			all, _ := Mix(largeBudget(), ends.Dist(), func(ends bool) (Dist[int], error) {
				return map[bool]Dist[int]{true: ending.States, false: Sure(never)}[ends], nil
			})
			return all
		}
		for state, next := range moves {
			want := Sure(state)
			if len(next) > 0 {
				want, _ = Mix(largeBudget(), Uniform(next...), func(s int) (Dist[int], error) {
					return solve(Sure(s)), nil
				})
				checkSameDist(t, solve(Uniform(next...)), nil, want)
			}
			checkSameDist(t, solve(Sure(state)), nil, want)
		}
	})
}

func gamblersRuin(goal int) func(int) (Dist[int], error) {
	return func(purse int) (Dist[int], error) {
		if purse == 0 || purse == goal {
			return Dist[int]{}, nil
		}
		return Uniform(purse-1, purse-1, purse+1), nil
	}
}

func TestGamblersRuinMatchesItsFormula(t *testing.T) {
	ending, err := Solve(largeBudget(), Sure(70), gamblersRuin(200))
	powerOfTwoMinusOne := func(n int) *big.Int { return new(big.Int).Sub(power(big.NewInt(2), n), one) }
	want := new(big.Rat).SetFrac(powerOfTwoMinusOne(70), powerOfTwoMinusOne(200))
	if err != nil || ending.States.Chance(200).Cmp(want) != 0 {
		t.Errorf("got %v, %v; want %v", ending.States.Chance(200), err, want)
	}
}

// solveRisk solves a battle in the game Risk, with the same number of armies on each side.
func solveRisk(armies int) (Ending[[2]int], error) {
	var rounds [4][3]Dist[int] // the attacker's losses in one round, by the number of dice on each side
	best := func(n int) Dist[[3]int] {
		d, _ := Rank(largeBudget(), []Dice{{n, Die(6)}}, 0, 0, func(roll [3]int, _, face, count int) [3]int {
			for range count {
				roll[slices.Index(roll[:], 0)] = face
			}
			return roll
		})
		return d
	}
	return Solve(largeBudget(), Sure([2]int{armies, armies}), func(s [2]int) (Dist[[2]int], error) {
		a, d := min(s[0], 3), min(s[1], 2)
		if a == 0 || d == 0 {
			return Dist[[2]int]{}, nil
		}
		if rounds[a][d].Len() == 0 {
			rounds[a][d], _ = Combine(largeBudget(), best(a), best(d), func(ours, theirs [3]int) (lost int) {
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
	ending, err := solveRisk(30)
	wins := Map(ending.States, func(s [2]int) bool { return s[1] == 0 }).Chance(true)
	if err != nil || wins.FloatString(10) != "0.6761136326" {
		t.Errorf("got %v, %v", wins.FloatString(10), err)
	}
}

func BenchmarkRisk(b *testing.B) {
	for b.Loop() {
		_, _ = solveRisk(30)
	}
}

func BenchmarkRuin(b *testing.B) {
	for b.Loop() {
		_, _ = Solve(largeBudget(), Sure(500), gamblersRuin(1000))
	}
}
