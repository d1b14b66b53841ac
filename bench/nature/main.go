// Command nature measures the Nature world. Each part has a flag; with none, it measures speed.
//
//	go run ./bench/nature
//	go run ./bench/nature -seeds 5
//	.ci/mariadb go run ./bench/nature -kills 100
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/games/nature"
)

func main() {
	speed := flag.Bool("speed", false, "time the default world and a large one")
	seeds := flag.Int("seeds", 0, "make a long run of the default world with each of this many seeds")
	ticks := flag.Int("ticks", 100_000, "the length of those runs")
	kills := flag.Int("kills", 0, "kill a stored world this many times, on each kind of database")
	flag.Parse()
	measure.Must(os.Unsetenv("LUDOPROBE_DB")) // otherwise the runs would change the user's own world
	workspace := measure.NewWorkspace()
	defer workspace.Close()

	if *speed || *seeds == 0 && *kills == 0 {
		fmt.Println(measureSpeed(workspace))
	}
	if *seeds > 0 {
		measureLongRuns(workspace, *seeds, *ticks)
	}
	if *kills > 0 {
		fmt.Println(measureKills(workspace, *kills))
	}
}

// A report is the part of a command's JSON that is measured.
type report struct {
	Tick, Actions int
	Hash          string
	Maps          []struct {
		Name      string
		Appetites nature.Appetites
		nature.Census
	}
}

// runWorld runs "nature run" on one core.
func runWorld(workspace measure.Workspace, options string, more ...string) (run measure.Run, r report) {
	run = workspace.Ludoprobe(1, append(strings.Fields("nature run --json "+options), more...)...).Run()
	measure.Must(json.Unmarshal(run.Stdout, &r))
	return run, r
}

func (r report) acts() (acts int) {
	for _, m := range r.Maps {
		acts += m.Acts
	}
	return acts
}
