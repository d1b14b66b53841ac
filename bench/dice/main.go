// Command dice benchmarks dice expressions. If python3 can import the icepool library,
// it also times that, and checks that both give the same probabilities.
//
//	go run ./bench/dice
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/odds"
	"github.com/ludoprobe/ludoprobe/odds/dice"
)

//go:embed time_icepool.py
var icepoolScript string

// Each roll is written in Ludoprobe's notation and in icepool's.
var rolls = []struct{ expression, icepool string }{
	{"3d6", "3 @ d(6)"},
	{"50d10kh10", "d(10).highest(50, 10)"},
	{"10d10!", "10 @ d(10).explode(depth=9)"},
	{"100d20kh50", "d(20).highest(100, 50)"},
	{"200d100", "200 @ d(100)"},
}

func main() {
	rounds := flag.Int("rounds", 9, "report the median of this many runs; icepool runs once")
	flag.Parse()
	workspace := measure.NewWorkspace()
	defer workspace.Close()
	runtime.GOMAXPROCS(1)
	version, err := exec.Command("python3", "-c", "import icepool; print(icepool.__version__, end='')").Output()
	hasIcepool := err == nil
	if !hasIcepool {
		fmt.Println("python3 cannot import icepool, so it is left out.")
	}

	table := render.NewTable("<Milliseconds, one core", "Computing", "Whole process", "With --json",
		"icepool "+string(version), "Times as fast, computing", "Whole process", "With --json")
	for _, roll := range rolls {
		dist, computing := timeInProcess(roll.expression, *rounds)
		runs := measure.Median(*rounds,
			workspace.Ludoprobe(1, "dice", roll.expression),
			workspace.Ludoprobe(1, "dice", roll.expression, "--json"))
		ours := []float64{computing.Seconds(), runs[0].Time.Seconds(), runs[1].Time.Seconds()}
		row := []any{roll.expression}
		for _, seconds := range ours {
			row = append(row, render.Number(1000*seconds, 2))
		}
		if hasIcepool {
			theirs := runIcepool(roll.icepool, dist)
			row = append(row, render.Number(1000*theirs, 2))
			for _, seconds := range ours {
				row = append(row, render.Number(theirs/seconds, 1))
			}
		}
		table.Add(row...)
	}
	fmt.Print(table)
}

// timeInProcess returns an expression's distribution, and the median time to compute it.
func timeInProcess(expression string, rounds int) (dist odds.Dist[int], median time.Duration) {
	var times []time.Duration
	for range rounds {
		start := time.Now()
		var err error
		dist, err = dice.Roll(context.Background(), expression)
		times = append(times, time.Since(start))
		measure.Must(err)
	}
	slices.Sort(times)
	return dist, times[rounds/2]
}

// runIcepool returns the seconds that icepool spends computing, not counting Python's start-up.
// It exits if any probability differs from ours.
func runIcepool(expression string, ours odds.Dist[int]) float64 {
	var theirs struct {
		Seconds float64
		Chances map[int]string
	}
	run := measure.Command{Args: []string{"python3", "-c", icepoolScript, expression}}.Run()
	measure.Must(json.Unmarshal(run.Stdout, &theirs))
	for value, chance := range ours.Chances() {
		if chance.RatString() != theirs.Chances[value] {
			log.Fatalf("%s: icepool gives a different probability for %d", expression, value)
		}
	}
	return theirs.Seconds
}
