// Command goblins measures the Goblin Wars contest against the plain C baseline. It needs a C compiler.
//
//	go run ./bench/goblins
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

const field = "games/goblins/testdata/field25.csv"

func main() {
	rounds := flag.Int("rounds", 11, "report the fastest of this many runs")
	flag.Parse()
	workspace := measure.NewWorkspace()
	defer workspace.Close()
	compareKernels(workspace, *rounds)
	compareFieldSizes(workspace, *rounds)
	measureLongGames(workspace)
}

// compareKernels times the default contest with each kernel, as a whole process.
// The baseline is timed inside its game loop, on the same games.
func compareKernels(w measure.Workspace, rounds int) {
	baseline, cellWeeks := runBaseline(w)
	table := render.NewTable("<25 tribes, 150 games",
		"Seconds", "ns per cell-week", "Speed-up over the baseline", "Speed-up on two cores", "Peak MB")
	table.Add("C baseline", render.Number(baseline.Seconds(), 2),
		render.Number(float64(baseline)/cellWeeks, 2), "1.0", "", "")
	var output []byte
	for _, kernel := range goblins.Kernels() {
		args := []string{"goblins", "tournament", field, "--json", "--kernel", kernel}
		times := rounds
		if kernel == "portable" || kernel == "plain" {
			times = 1 // these are slow enough for one run to average out the noise
		}
		runs := measure.Fastest(times, w.Ludoprobe(1, args...), w.Ludoprobe(2, args...))
		for _, run := range runs {
			if output != nil && !bytes.Equal(run.Stdout, output) {
				log.Fatalf("%s gave different standings", kernel)
			}
			output = run.Stdout
		}
		one, two := runs[0].Time.Seconds(), runs[1].Time.Seconds()
		table.Add(kernel, render.Number(one, 2), render.Number(one*1e9/cellWeeks, 2),
			render.Number(baseline.Seconds()/one, 1), render.Number(one/two, 2), render.Number(runs[1].Megabytes, 0))
	}
	fmt.Println(table)
}

// compareFieldSizes compares the time of a cell-week with 25 tribes and with 250 (ten copies of each).
func compareFieldSizes(w measure.Workspace, rounds int) {
	list, err := os.ReadFile(field)
	measure.Must(err)
	header, rows, _ := strings.Cut(string(list), "\n")
	largeField := w.Ludoprobe(1, "goblins", "tournament", "-", "--games", "5")
	largeField.Stdin = header + "\n"
	for i := range 10 {
		largeField.Stdin += strings.ReplaceAll(rows, "tribe", fmt.Sprint("copy", i, "-"))
	}
	runs := measure.Fastest(rounds, w.Ludoprobe(1, "goblins", "tournament", field), largeField)
	// Divide each time by the games played and by the starting positions on the map.
	few := runs[0].Time.Seconds() / (50 * 5 * 5)
	many := runs[1].Time.Seconds() / (5 * 16 * 16)
	fmt.Printf("With 250 tribes a cell-week takes %.2f times as long as with 25.\n", many/few)
}

func measureLongGames(w measure.Workspace) {
	replay, err := os.ReadFile(w.Path("records/replays/large-001.json"))
	measure.Must(err)
	for _, weeks := range []int{1000, goblins.MaxWeeks} {
		play := w.Ludoprobe(1, "goblins", "play", "-")
		play.Stdin = strings.Replace(string(replay), `"weeks":3000`, fmt.Sprint(`"weeks":`, weeks), 1)
		fmt.Printf("A large game of %s peaks at %.0f MB.\n", render.Count(weeks, "week"), play.Run().Megabytes)
	}
}
