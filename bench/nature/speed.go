package main

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// measureSpeed times whole processes, including creating or loading the world, checkpoints and the hash.
func measureSpeed(workspace measure.Workspace) *render.Table {
	table := render.NewTable("<Whole process, one core", "<Ticks", "Mean bugs",
		"Ticks a second", "By processor time", "Peak MB")
	addRow := func(world, options string, from report, until int, more ...string) report {
		run, to := runWorld(workspace, fmt.Sprint(options, " --until ", until), more...)
		ticks := until - from.Tick
		table.Add(world, fmt.Sprint(from.Tick, " to ", until), render.Number((to.acts()-from.acts())/ticks, 0),
			render.Number(float64(ticks)/run.Time.Seconds(), 0), render.Number(float64(ticks)/run.CPU.Seconds(), 0),
			render.Number(run.Megabytes, 0))
		return to
	}
	db := workspace.Path("speed.db")
	young := addRow("default, in SQLite", "", report{}, 5000, "--db", db)
	addRow("the same, resumed", "", young, 10_000, "--db", db)
	// These settings hold the bugs a little over 200,000 while the first trees are plentiful.
	addRow("4096 × 4096",
		"--maps meadow:4096 --set founders=0.0125 --set tree_energy=50 --set breed_energy=200", report{}, 100)
	return table
}
