package goblins_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ludoprobe/ludoprobe/games/goblins"
)

func ExampleContest() {
	contest := goblins.Contest{Seed: 2013, Games: 20, Entries: []goblins.Entry{
		{Name: "Settlers", Exp: 60, Eco: 40, SwitchWeek: 150, NewTech: 30, NewExp: 30, NewEco: 40},
		{Name: "Farmers", Exp: 25, Eco: 75, SwitchWeek: 500, NewTech: 20, NewExp: 20, NewEco: 60},
		{Name: "Raiders", Tech: 40, Exp: 40, Eco: 20, SwitchWeek: 1, NewTech: 40, NewExp: 40, NewEco: 20},
	}}
	outcome, err := contest.Run(context.Background(), goblins.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range outcome.Standings {
		fmt.Println(s.Rank, s.Name)
	}
	// Output:
	// 1 Settlers
	// 2 Farmers
	// 3 Raiders
}

func ExampleGame_Start() {
	alone := goblins.Tribe{Entry: goblins.Entry{Name: "Alone", SwitchWeek: 1, NewExp: 100}, X: 4, Y: 4}
	game := goblins.Game{Width: 9, Height: 9, Weeks: 100, Tribes: []goblins.Tribe{alone}}
	match, err := game.Start(goblins.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, week := range []int{1, 40, 41} {
		if err := match.PlayUntil(context.Background(), week); err != nil {
			log.Fatal(err)
		}
		neighbour := match.Cell(5, 4)
		fmt.Println(match.Results()[0].Cells, "cells; neighbour:", neighbour.Population, neighbour.Village())
	}
	// Output:
	// 5 cells; neighbour: 0.25 false
	// 5 cells; neighbour: 10 true
	// 13 cells; neighbour: 10.25 true
}

func ExampleReview() {
	entries := []goblins.Entry{{Name: "Greedy", Tech: 40, Exp: 40, Eco: 30, SwitchWeek: 100}}
	for _, remark := range goblins.Review(entries) {
		fmt.Println(remark.Text)
	}
	// Output: tribe "Greedy": tech 40 + exp 40 + eco 30 is 110; the maximum is 100
}

func ExampleContest_Deal() {
	contest := goblins.Contest{Seed: 2013, Entries: []goblins.Entry{
		{Name: "Settlers", Exp: 60, Eco: 40, SwitchWeek: 150, NewTech: 30, NewExp: 30, NewEco: 40},
		{Name: "Sleepers", SwitchWeek: 1},
	}}
	world, game, err := contest.Deal("large", 6)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Width, "×", game.Height, "cells and", game.Weeks, "weeks, for", world.Goal)
	// Output: 22 × 11 cells and 3000 weeks, for military points
}
