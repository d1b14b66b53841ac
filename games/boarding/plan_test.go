package boarding

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestPlansAreTheFirstThatWillDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ship, roster := drawRaid(t, 9)
		roster = append(roster, 100, 3)
		goal := Goal{rapid.IntRange(1, ship.Room()).Draw(t, "survivors"), float64(rapid.IntRange(1, 10).Draw(t, "tenths"))/10 - 1e-7}
		chance := func(squad []int) float64 {
			outlook, _ := ship.Raid(t.Context(), squad, Options{})
			return outlook.Bridge().AtLeast(goal.Survivors)
		}
		check := func(plan Plan, err error, rivals [][]int) {
			first := slices.IndexFunc(rivals, func(squad []int) bool { return chance(squad) >= goal.Chance })
			if err != nil || plan.Chance != chance(plan.Squad) || plan.Met != (first >= 0) || plan.Met && !slices.Equal(plan.Squad, rivals[first]) {
				t.Fatalf("got %+v, %v", plan, err)
			}
			if !plan.Met && slices.ContainsFunc(rivals, func(squad []int) bool { return chance(squad) > plan.Chance }) {
				t.Fatalf("%v is not the best", plan.Squad)
			}
		}
		var bySize, bySkill [][]int
		for size := range min(len(roster), ship.Room()) {
			bySize = append(bySize, bestFirst(roster)[:size+1])
		}
		for skill := range MaxSkill + 1 {
			bySkill = append(bySkill, slices.Repeat([]int{skill}, ship.Room()))
		}
		plan, err := ship.FewestMarines(t.Context(), roster, goal, Options{})
		check(plan, err, bySize)
		plan, err = ship.LeastSkill(t.Context(), goal, Options{})
		check(plan, err, bySkill)
	})
}
