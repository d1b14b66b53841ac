// Command boarding times the slowest raids that the game allows, with 21 marines who all differ in skill.
//
//	go run ./bench/boarding
package main

import (
	"flag"
	"fmt"
	"strings"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

func main() {
	rounds := flag.Int("rounds", 5, "report the median of this many runs")
	flag.Parse()
	workspace := measure.NewWorkspace()
	defer workspace.Close()

	table := render.NewTable("<Whole process, one core", "<Skills", "Seconds", "Peak MB")
	for _, command := range []string{
		"raid --class M2 --race xenon",
		"raid --class M2 --race argon --enemy-skill 1400",
		"plan --class M2 --race xenon",
	} {
		for _, gap := range []int{1, 5} {
			var skills []string
			for i := range 21 {
				skills = append(skills, fmt.Sprint(100-i*gap))
			}
			args := strings.Fields("boarding " + command + " --marines " + strings.Join(skills, ","))
			run := measure.Median(*rounds, workspace.Ludoprobe(1, args...))[0]
			table.Add(command, skills[20]+" to 100", render.Number(run.Time.Seconds(), 2), render.Number(run.Megabytes, 0))
		}
	}
	fmt.Print(table)
}
