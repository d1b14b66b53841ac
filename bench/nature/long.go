package main

import (
	"fmt"
	"os"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// measureLongRuns plays each world in two processes, a tenth and then the rest, so that growth in memory or in the database shows.
func measureLongRuns(workshop measure.Workshop, seeds, ticks int) *render.Table {
	table := render.NewTable("Seed", "<Map", "Trees", "Bugs", "Extinctions", "Appetite", "Founders'", "Ratio", "Ticks a second", "Peak MB", "Database MB")
	for seed := 1; seed <= seeds; seed++ {
		db := workshop.Path(fmt.Sprint("long", seed, ".db"))
		early, _ := runWorld(workshop, fmt.Sprint("--seed ", seed, " --until ", ticks/10), "--db", db)
		earlySize := megabytes(db)
		late, end := runWorld(workshop, fmt.Sprint("--appetites --until ", ticks), "--db", db)
		for _, m := range end.Maps {
			a := m.Appetites
			table.Add(seed, m.Name, render.Number(m.Trees, 0), render.Number(m.Bugs, 0), m.Extinctions,
				render.Number(a.Living, 4), render.Number(a.Founders, 4), render.Number(a.Living/a.Founders, 1),
				render.Number(float64(ticks)/(early.CPU+late.CPU).Seconds(), 0),
				fmt.Sprintf("%.0f → %.0f", early.Megabytes, late.Megabytes), fmt.Sprintf("%.1f → %.1f", earlySize, megabytes(db)))
		}
	}
	return table
}

func megabytes(path string) float64 {
	info, err := os.Stat(path)
	measure.Must(err)
	return float64(info.Size()) / (1 << 20)
}
