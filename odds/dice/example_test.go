package dice_test

import (
	"context"
	"fmt"

	"github.com/ludoprobe/ludoprobe/odds"
	"github.com/ludoprobe/ludoprobe/odds/dice"
)

func ExampleRoll() {
	ability, _ := dice.Roll(context.Background(), "4d6kh3")
	fmt.Println(odds.Mean(ability), ability.Chance(18))

	_, err := dice.Roll(context.Background(), "d20/(d4-1)")
	fmt.Println(err)
	// Output:
	// 15869/1296 7/432
	// this divisor can be 0
	//   d20/(d4-1)
	//       ^
}

func ExampleEvaluate() {
	result, _ := dice.Evaluate(context.Background(), "d4!", 1)
	fmt.Println(result.Dist.Chance(8), result.CutOff)
	// Output: 1/16 0.0625
}
