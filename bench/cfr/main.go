// Command cfr measures the processor time that "ludoprobe solve" takes to bring Leduc poker to an exploitability of
// 0.001, from start to exit. It compares that with a textbook CFR+ in the same run, and with OpenSpiel's figure.
//
//	go run ./bench/cfr
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/script/engine"
	"github.com/ludoprobe/ludoprobe/internal/script/treetest"
)

const (
	goal = 0.001
	// openSpielSeconds is not measured here. It is the time of OpenSpiel's C++ CFR+ to an exploitability of 0.0012,
	// on one core of the same kind of machine. Its information sets tell suits apart, so it has several times as many.
	openSpielSeconds = 8
)

// A result is the part of solve's JSON that the benchmark reads. The textbook solver prints the same.
type result struct {
	Exploitability float64
	Iterations     int
	Policy         []engine.Decision
}

func main() {
	rounds := flag.Int("rounds", 5, "report the median of this many runs")
	textbook := flag.Bool("textbook", false, "only run the textbook CFR+, as the benchmark does in a child process")
	flag.Parse()
	if *textbook {
		measure.Must(json.NewEncoder(os.Stdout).Encode(solveByTextbook(treetest.Leduc())))
		return
	}

	workspace := measure.NewWorkspace()
	defer workspace.Close()
	self, err := os.Executable()
	measure.Must(err)
	const script = "internal/script/engine/testdata/leduc.star"
	runs := measure.Median(*rounds,
		workspace.Ludoprobe(1, "solve", script, "--exploitability", fmt.Sprint(goal), "--json"),
		measure.Command{Args: []string{self, "-textbook"}, Env: []string{"GOMAXPROCS=1"}})

	ours := runs[0].CPU.Seconds()
	table := render.NewTable("<Leduc poker, one core", "Exploitability", "Iterations", "CPU seconds", "Times as long")
	for i, name := range []string{"ludoprobe solve", "textbook CFR+"} {
		var r result
		measure.Must(json.Unmarshal(runs[i].Stdout, &r))
		if i == 0 {
			check(r)
		}
		seconds := runs[i].CPU.Seconds()
		table.Add(name, render.Number(r.Exploitability, 5), r.Iterations, render.Number(seconds, 3),
			render.Number(seconds/ours, 1))
	}
	table.Add("OpenSpiel's CFR+ (not measured here)", "0.00120", "", render.Number(openSpielSeconds, 3),
		render.Number(openSpielSeconds/ours, 1))
	fmt.Print(table)
}

// check exits unless a plain best response confirms the exploitability that solve has reported.
func check(r result) {
	chances := map[string][]float64{}
	for _, row := range r.Policy {
		for _, option := range row.Strategy {
			chances[row.Sees] = append(chances[row.Sees], option.Chance)
		}
	}
	measured := treetest.Exploitability(treetest.Leduc(), func(n *treetest.Node) []float64 { return chances[n.Sees] })
	if measured > goal || math.Abs(measured-r.Exploitability) > 1e-9 {
		log.Fatalf("solve reports an exploitability of %v, but it is %v", r.Exploitability, measured)
	}
}
