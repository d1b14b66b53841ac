// Command lab measures the solving and sampling of scripts. It runs icepool too, if python3 can import that.
//
//	go run ./bench/lab
package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os/exec"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
)

//go:embed risk.py
var rival string

func main() {
	rounds := flag.Int("rounds", 5, "report the fastest of this many runs")
	flag.Parse()
	workshop := measure.NewWorkshop()
	defer workshop.Close()
	risk(workshop, *rounds)
	pig(workshop)
	sampling(workshop, *rounds)
}

func win(run measure.Run) float64 {
	var result struct {
		Metrics map[string]struct{ Mean float64 }
	}
	measure.Must(json.Unmarshal(run.Stdout, &result))
	return result.Metrics["win"].Mean
}

// risk times our whole process, child and all, against icepool's computing alone.
func risk(w measure.Workshop, rounds int) {
	ours := measure.Fastest(3*rounds, w.Ludoprobe(2, "solve", "examples/risk.star", "--set", "attackers=30", "--set", "defenders=30", "--json"))[0]
	fmt.Printf("Risk at 30 against 30 is %.10f, in %.0f ms.\n", win(ours), 1000*ours.Time.Seconds())
	if exec.Command("python3", "-c", "import icepool").Run() != nil {
		fmt.Println("python3 cannot import icepool, so it is left out.")
		return
	}
	var seconds, chance float64
	_, err := fmt.Fscan(bytes.NewReader(measure.Fastest(rounds, measure.Command{Args: []string{"python3", "-c", rival}})[0].Stdout), &seconds, &chance)
	if measure.Must(err); math.Abs(chance-win(ours)) > 1e-12 {
		log.Fatalf("icepool gets %v", chance)
	}
	fmt.Printf("icepool agrees, in %.0f ms: %.1f times as long.\n", 1000*seconds, seconds/ours.Time.Seconds())
}

func pig(w measure.Workshop) {
	run := w.Ludoprobe(2, "solve", "examples/pig.star", "--json").Run()
	if math.Abs(win(run)-0.5306) > 0.00005 {
		log.Fatalf("Pig to 100 is %v; Neller and Presser (2004) have 0.5306", win(run))
	}
	fmt.Printf("Pig to 100 is %.6f, in %.1f s and %.0f MB.\n", win(run), run.Time.Seconds(), run.Megabytes)
}

func sampling(w measure.Workshop, rounds int) {
	const trials = 100_000
	args := []string{"run", "examples/risk.star", "--runs", fmt.Sprint(trials), "--json"}
	runs := measure.Fastest(rounds, w.Ludoprobe(1, args...), w.Ludoprobe(2, args...))
	if !bytes.Equal(runs[0].Stdout, runs[1].Stdout) {
		log.Fatal("two cores gave another result")
	}
	one, two := runs[0].Time.Seconds(), runs[1].Time.Seconds()
	fmt.Printf("One core samples %.0f battles of Risk a second, and two are %.2f times as fast.\n", trials/one, one/two)
}
