package main

import (
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// stages is how many consecutive processes a long run is split into, to measure early and late costs separately.
const stages = 5

// costs are what one stage took, with a number for each seed.
type costs struct{ bugs, speed, memory, database []float64 }

// measureLongRuns prints how each world ends, and then what each stage cost.
func measureLongRuns(workspace measure.Workspace, seeds, ticks int) {
	ends := render.NewTable("Seed", "<Map", "Trees", "Bugs", "Extinctions", "Appetite", "Founders'", "Gain")
	var byStage [stages]costs
	for seed := 1; seed <= seeds; seed++ {
		db := workspace.Path(fmt.Sprint("long", seed, ".db"))
		var before report
		for stage := range byStage {
			run, after := runWorld(workspace, fmt.Sprint("--seed ", seed, " --until ", ticks*(stage+1)/stages), "--db", db)
			c := &byStage[stage]
			played := float64(after.Tick - before.Tick)
			c.bugs = append(c.bugs, float64(after.acts()-before.acts())/played)
			c.speed = append(c.speed, played/run.CPU.Seconds())
			c.memory = append(c.memory, run.Megabytes)
			c.database = append(c.database, megabytes(db))
			before = after
			log.Printf("seed %d is at tick %d: %.0f bugs, %.0f ticks a second, %.0f MB in memory and %.1f stored",
				seed, after.Tick, c.bugs[seed-1], c.speed[seed-1], run.Megabytes, megabytes(db))
		}
		_, end := runWorld(workspace, fmt.Sprint("--appetites --until ", ticks), "--db", db)
		for _, m := range end.Maps {
			a := m.Appetites
			log.Printf("the gain on its %s is %.1f", m.Name, a.Living/a.Founders)
			ends.Add(seed, m.Name, render.Number(m.Trees, 0), render.Number(m.Bugs, 0), m.Extinctions,
				render.Number(a.Living, 4), render.Number(a.Founders, 4), render.Number(a.Living/a.Founders, 1))
		}
	}
	fmt.Println(ends)
	fmt.Println(costTable(byStage, ticks))
}

// costTable gives the minimum and maximum over the seeds. Its last row is near 1 if the world has levelled off.
func costTable(byStage [stages]costs, ticks int) *render.Table {
	table := render.NewTable("<Ticks", "Mean bugs", "Ticks a processor second", "Peak MB", "Database MB")
	for stage, c := range byStage {
		table.Add(render.Number(ticks*stage/stages, 0)+" to "+render.Number(ticks*(stage+1)/stages, 0),
			formatRange(c.bugs, 0), formatRange(c.speed, 0), formatRange(c.memory, 0), formatRange(c.database, 1))
	}
	middle, last := byStage[stages/2], byStage[stages-1]
	table.Add("last stage / middle stage",
		formatRange(ratios(last.bugs, middle.bugs), 2),
		formatRange(ratios(last.speed, middle.speed), 2),
		formatRange(ratios(last.memory, middle.memory), 2),
		formatRange(ratios(last.database, middle.database), 2))
	return table
}

func formatRange(values []float64, decimals int) string {
	return render.Number(slices.Min(values), decimals) + " to " + render.Number(slices.Max(values), decimals)
}

func ratios(values, bases []float64) (result []float64) {
	for i, value := range values {
		result = append(result, value/bases[i])
	}
	return result
}

func megabytes(path string) float64 {
	info, err := os.Stat(path)
	measure.Must(err)
	return float64(info.Size()) / (1 << 20)
}
