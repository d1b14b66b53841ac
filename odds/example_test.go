package odds_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ludoprobe/ludoprobe/odds"
)

func budget() *odds.Budget { return odds.NewBudget(context.Background(), 1e9, 64<<20) }

func ExampleSum() {
	roll, _ := odds.Sum(budget(), 3, odds.Die(6))
	fmt.Println(roll.Chance(10), odds.Mean(roll))
	fmt.Println(odds.Map(roll, func(sum int) bool { return sum >= 15 }).Chance(true))
	// Output:
	// 1/8 21/2
	// 5/54
}

func ExampleAdd() {
	damage, _ := odds.Add(budget(), odds.Die(2), odds.Uniform(0, 0, 1))
	for value, chance := range damage.Chances() {
		fmt.Println(value, chance)
	}
	// Output:
	// 1 1/3
	// 2 1/2
	// 3 1/6
}

func ExampleKeep() {
	ability, _ := odds.Keep(budget(), []odds.Dice{{Count: 4, Die: odds.Die(6)}}, 1, 0)
	fmt.Println(ability.Chance(18))
	// Output: 7/432
}

func ExampleRank() {
	largestSet, _ := odds.Rank(budget(), []odds.Dice{{Count: 5, Die: odds.Die(6)}}, 0, 0,
		func(largest, _, _, count int) int { return max(largest, count) })
	fmt.Println(largestSet.Chance(5))
	// Output: 1/1296
}

func ExampleCombine() {
	wins, _ := odds.Combine(budget(), odds.Die(8), odds.Die(6), func(ours, theirs int) bool { return ours > theirs })
	fmt.Println(wins.Chance(true))
	// Output: 9/16
}

func ExampleMix() {
	damage, _ := odds.Mix(budget(), odds.Die(20), func(attack int) (odds.Dist[int], error) {
		if attack < 11 {
			return odds.Sure(0), nil
		}
		return odds.Die(8), nil
	})
	fmt.Println(odds.Mean(damage))
	// Output: 9/4
}

func ExampleTally() {
	var bag odds.Tally[string]
	bag.Add("white", big.NewInt(3))
	bag.Add("black", big.NewInt(1))
	for stone, chance := range odds.Sorted(bag.Dist()).Floats() {
		fmt.Println(stone, chance)
	}
	// Output:
	// black 0.25
	// white 0.75
}

// In craps, the first roll either ends the game or sets the point. The player then rolls until the point or a 7 comes up.
func ExampleSolve() {
	const comingOut, won, lost = 0, -1, -2 // any other state is the point
	throw, _ := odds.Sum(budget(), 2, odds.Die(6))
	ending, _ := odds.Solve(budget(), odds.Sure(comingOut), func(point int) (odds.Dist[int], error) {
		if point == won || point == lost {
			return odds.Dist[int]{}, nil
		}
		return odds.Map(throw, func(sum int) int {
			switch {
			case sum == point, point == comingOut && (sum == 7 || sum == 11):
				return won
			case sum == 7, point == comingOut && (sum < 4 || sum == 12):
				return lost
			case point == comingOut:
				return sum
			}
			return point
		}), nil
	})
	fmt.Println(ending.States.Chance(won), ending.Never)
	// Output: 244/495 0/1
}

func ExampleNewBudget() {
	_, err := odds.Sum(odds.NewBudget(context.Background(), 1e9, 1<<20), 1000, odds.Die(1000))
	fmt.Println(errors.Is(err, odds.ErrTooLarge))
	// Output: true
}
