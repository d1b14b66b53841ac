package boarding_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/boarding"
)

func ExampleShip_Raid() {
	ship, _ := boarding.NewShip("M2", "Xenon")
	outlook, _ := ship.Raid(context.Background(), slices.Repeat([]int{100}, 21), boarding.Options{})
	fmt.Printf("%.3f\n", outlook.Bridge().AtLeast(1))
	// Output: 0.452
}

func ExampleFight() {
	bands, _ := boarding.Fight(48, 10)
	for band, chance := range bands.Chances() {
		fmt.Println(band, chance)
	}
	// Output:
	// -40 to 40 13/16
	// -150 to -41 3/16
}

func ExampleShip_CutHull() {
	ship, _ := boarding.NewShip("M7", "Terran")
	breach, _ := ship.CutHull(boarding.Cut{Mechanics: []int{90, 90, 40}})
	fmt.Println(breach.Attack, breach.Defence, breach.Chance)
	// Output: 180 180 37/72
}

func ExampleShip_FewestMarines() {
	ship, _ := boarding.NewShip("M6", "Argon")
	roster := []int{60, 100, 80, 100, 90, 70, 95, 85}
	goal := boarding.Goal{Survivors: 3, Chance: 0.9}
	plan, _ := ship.FewestMarines(context.Background(), roster, goal, boarding.Options{})
	fmt.Println(plan.Met, plan.Squad)
	// Output: true [100 100 95 90 85 80]
}
