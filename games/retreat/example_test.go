package retreat_test

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/retreat"
)

func druidAgainst(creature string) retreat.Battle {
	battle := retreat.NewBattle()
	battle.Difficulty, battle.AI.Artifacts = "smart", []string{"Endless Sack"}
	battle.AI.Army = []retreat.Stack{{Creature: "druid", Count: 1}}
	battle.Opponent.Army = []retreat.Stack{{Creature: creature, Count: 1}}
	return battle
}

func ExampleBattle_Decide() {
	d, _ := druidAgainst("dragon").Decide(retreat.Rules{})
	fmt.Printf("%v: %d against %d is a share of %.4f, at a danger of 0.%d\n", d.Flees, d.AI.Total, d.Opponent.Total, d.Share, d.Danger)
	// Output: true: 916 against 38918 is a share of 0.0209, at a danger of 0.18
}

func ExampleBattle_Limits() {
	limits, _ := druidAgainst("wolf").Limits(retreat.Rules{})
	fmt.Println(retreat.Plural(limits[0].Creature), limits[0].Stays)
	// Output: wolves [[1 6]]
}

func ExampleBattle_Tips() {
	tips, _ := druidAgainst("paladin").Tips(retreat.Rules{})
	fmt.Println("It would flee if", tips[0])
	// Output: It would flee if your hero's attack and defence summed to 2
}
