// Command lab measures how fast scripts are solved and sampled. It compares with icepool, if python3 can import it.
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
var icepoolScript string

func main() {
	rounds := flag.Int("rounds", 5, "report the fastest of this many runs")
	flag.Parse()
	workspace := measure.NewWorkspace()
	defer workspace.Close()
	benchRisk(workspace, *rounds)
	benchPig(workspace)
	benchSampling(workspace, *rounds)
}

func winChance(run measure.Run) float64 {
	var result struct {
		Metrics map[string]struct{ Mean float64 }
	}
	measure.Must(json.Unmarshal(run.Stdout, &result))
	return result.Metrics["win"].Mean
}

// benchRisk times the whole ludoprobe command, including its child process, but only the calculation in icepool.
func benchRisk(w measure.Workspace, rounds int) {
	solve := w.Ludoprobe(2, "solve", "examples/risk.star", "--set", "attackers=30", "--set", "defenders=30", "--json")
	ours := measure.Fastest(3*rounds, solve)[0]
	fmt.Printf("Risk at 30 against 30 is %.10f, in %.0f ms.\n", winChance(ours), 1000*ours.Time.Seconds())
	if exec.Command("python3", "-c", "import icepool").Run() != nil {
		fmt.Println("python3 cannot import icepool, so the comparison is skipped.")
		return
	}
	theirs := measure.Fastest(rounds, measure.Command{Args: []string{"python3", "-c", icepoolScript}})[0]
	var seconds, chance float64
	_, err := fmt.Fscan(bytes.NewReader(theirs.Stdout), &seconds, &chance)
	measure.Must(err)
	if math.Abs(chance-winChance(ours)) > 1e-12 {
		log.Fatalf("icepool gets a different chance: %v", chance)
	}
	fmt.Printf("icepool agrees, in %.0f ms: %.1f times as long.\n", 1000*seconds, seconds/ours.Time.Seconds())
}

func benchPig(w measure.Workspace) {
	run := w.Ludoprobe(2, "solve", "examples/pig.star", "--json").Run()
	if math.Abs(winChance(run)-0.5306) > 0.00005 {
		log.Fatalf("Pig to 100 is %v; Neller and Presser (2004) have 0.5306", winChance(run))
	}
	fmt.Printf("Pig to 100 is %.6f, in %.1f s and %.0f MB.\n", winChance(run), run.Time.Seconds(), run.Megabytes)
}

func benchSampling(w measure.Workspace, rounds int) {
	const trials = 100_000
	args := []string{"run", "examples/risk.star", "--runs", fmt.Sprint(trials), "--json"}
	runs := measure.Fastest(rounds, w.Ludoprobe(1, args...), w.Ludoprobe(2, args...))
	if !bytes.Equal(runs[0].Stdout, runs[1].Stdout) {
		log.Fatal("one core and two cores gave different results")
	}
	oneCore := runs[0].Time.Seconds()
	twoCores := runs[1].Time.Seconds()
	fmt.Printf("One core samples %.0f battles of Risk a second, and two are %.2f times as fast.\n",
		trials/oneCore, oneCore/twoCores)
}
