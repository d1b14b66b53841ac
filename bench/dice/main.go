// Command dice measures the dice beside icepool, if python3 can import that.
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

//go:embed rival.py
var rival string

// Each roll is written in our notation, and in icepool's.
var rolls = [][2]string{
	{"3d6", "3 @ d(6)"},
	{"50d10kh10", "d(10).highest(50, 10)"},
	{"10d10!", "10 @ d(10).explode(depth=9)"},
	{"100d20kh50", "d(20).highest(100, 50)"},
	{"200d100", "200 @ d(100)"},
}

func main() {
	rounds := flag.Int("rounds", 9, "report the median of this many runs; icepool runs once")
	flag.Parse()
	workshop := measure.NewWorkshop()
	defer workshop.Close()
	runtime.GOMAXPROCS(1)
	version, missing := exec.Command("python3", "-c", "import icepool; print(icepool.__version__, end='')").Output()
	if missing != nil {
		fmt.Println("python3 cannot import icepool, so it is left out.")
	}

	table := render.NewTable("<Milliseconds, one core", "Computing", "Whole process", "With --json",
		"icepool "+string(version), "Times as fast, computing", "Whole process", "With --json")
	for _, roll := range rolls {
		dist, computing := compute(roll[0], *rounds)
		runs := measure.Median(*rounds, workshop.Ludoprobe(1, "dice", roll[0]), workshop.Ludoprobe(1, "dice", roll[0], "--json"))
		ours := []float64{computing.Seconds(), runs[0].Time.Seconds(), runs[1].Time.Seconds()}
		row := []any{roll[0]}
		for _, seconds := range ours {
			row = append(row, render.Number(1000*seconds, 2))
		}
		if missing == nil {
			theirs := runIcepool(roll[1], dist)
			row = append(row, render.Number(1000*theirs, 2))
			for _, seconds := range ours {
				row = append(row, render.Number(theirs/seconds, 1))
			}
		}
		table.Add(row...)
	}
	fmt.Print(table)
}

func compute(expression string, rounds int) (dist odds.Dist[int], median time.Duration) {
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

// runIcepool returns the seconds that icepool spends computing, without starting Python, and checks that it agrees.
func runIcepool(expression string, ours odds.Dist[int]) float64 {
	var theirs struct {
		Seconds float64
		Chances map[int]string
	}
	measure.Must(json.Unmarshal(measure.Command{Args: []string{"python3", "-c", rival, expression}}.Run().Stdout, &theirs))
	for value, chance := range ours.Chances() {
		if chance.RatString() != theirs.Chances[value] {
			log.Fatalf("%s gives %d with another chance than ours", expression, value)
		}
	}
	return theirs.Seconds
}
