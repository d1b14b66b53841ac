package boarding

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestPlanIsTheFirstSquadThatMeetsTheGoal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ship, roster := drawRaid(t, 9)
		roster = append(roster, 100, 3)
		goal := Goal{
			Survivors: rapid.IntRange(1, ship.Room()).Draw(t, "survivors"),
			Chance:    float64(rapid.IntRange(1, 10).Draw(t, "tenths"))/10 - 1e-7, // avoids exact ties
		}
		chance := func(squad []int) float64 {
			outlook, _ := ship.Raid(t.Context(), squad, Options{})
			return outlook.Bridge().AtLeast(goal.Survivors)
		}
		check := func(plan Plan, err error, squads [][]int) {
			if err != nil {
				t.Fatal(err)
			}
			first := slices.IndexFunc(squads, func(squad []int) bool { return chance(squad) >= goal.Chance })
			isBetter := func(squad []int) bool { return chance(squad) > plan.Chance }
			switch {
			case plan.Chance != chance(plan.Squad):
				t.Fatalf("the plan's chance is %v, want %v", plan.Chance, chance(plan.Squad))
			case plan.Met != (first >= 0):
				t.Fatalf("Met is %v, but the index of the first squad that meets the goal is %d", plan.Met, first)
			case plan.Met && !slices.Equal(plan.Squad, squads[first]):
				t.Fatalf("the squad is %v, want %v", plan.Squad, squads[first])
			case !plan.Met && slices.ContainsFunc(squads, isBetter):
				t.Fatalf("%v is not the closest squad", plan.Squad)
			}
		}

		var bySize [][]int
		for size := range min(len(roster), ship.Room()) {
			bySize = append(bySize, sortedBestFirst(roster)[:size+1])
		}
		plan, err := ship.FewestMarines(t.Context(), roster, goal, Options{})
		check(plan, err, bySize)

		var bySkill [][]int
		for skill := range MaxSkill + 1 {
			bySkill = append(bySkill, slices.Repeat([]int{skill}, ship.Room()))
		}
		plan, err = ship.LeastSkill(t.Context(), goal, Options{})
		check(plan, err, bySkill)
	})
}
