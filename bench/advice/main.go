// Command advice runs "goblins advise" on random fields of eight, and tests each advised entry in a separate contest.
//
//	go run ./bench/advice
package main

import (
	"context"
	"flag"
	"fmt"
	"slices"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

func main() {
	fields := flag.Int("fields", 5, "try this many fields")
	first := flag.Uint64("seed", 1000, "generate the fields from this seed")
	flag.Parse()
	table := render.NewTable("Field", "Advised score",
		"Its rank in the contest", "Its score there", "The best other's", "<Separated")
	for i := range *fields {
		seed := lab.Seed(*first).Trial(i)
		field := randomField(seed.Stream("field"))
		advice, err := goblins.Advise(context.Background(), field, seed, 6000, goblins.Options{})
		measure.Must(err)

		const games = 100
		contest := goblins.Contest{Entries: append(field, advice.Best), Seed: seed.Stream("contest"), Games: games}
		outcome, err := contest.Run(context.Background(), goblins.Options{})
		measure.Must(err)
		own := slices.IndexFunc(outcome.Standings, func(s goblins.Standing) bool { return s.Name == advice.Best.Name })
		ours := outcome.Standings[own]
		other := outcome.Standings[0]
		if own == 0 {
			other = outcome.Standings[1]
		}
		table.Add(i+1, render.Number(advice.Score.Value, 1), ours.Rank,
			render.Number(ours.Total/(3*games), 1), render.Number(other.Total/(3*games), 1), !ours.TiedWithNext)
	}
	fmt.Print(table)
}

// randomField generates eight entries that expand first and invest in science later, as typical entries do.
func randomField(seed lab.Seed) (field []goblins.Entry) {
	random := seed.Rand()
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	for i := range 8 {
		e := goblins.Entry{
			Name: fmt.Sprint("Tribe ", i+1), Tech: between(0, 8), Exp: between(40, 75),
			SwitchWeek: between(80, 600), NewTech: between(10, 40), NewExp: between(15, 55),
		}
		e.Eco = 100 - e.Tech - e.Exp
		e.NewEco = 100 - e.NewTech - e.NewExp
		field = append(field, e)
	}
	return field
}
