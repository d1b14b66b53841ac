package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/games/goblins"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/ops/goblins/replay"
)

// runBaseline has the C program play every game of the default contest, and returns the time that
// it reports for them. It also checks that its results agree with ours.
func runBaseline(w measure.Workspace) (total time.Duration, cellWeeks float64) {
	program := w.Path("baseline.exe")
	measure.Command{Args: []string{
		"cc", "-O3", "-march=native", "-ffp-contract=off",
		"bench/goblins/baseline/goblins_plain.c", "-lm", "-o", program,
	}}.Run()
	w.Ludoprobe(2, "goblins", "tournament", field, "--out", w.Path("records")).Run()
	files, err := filepath.Glob(w.Path("records/replays/*.json"))
	measure.Must(err)

	var maxError float64
	for _, file := range files {
		data, err := os.ReadFile(file)
		measure.Must(err)
		game, err := replay.Read(op.File{Name: file, Data: data})
		measure.Must(err)

		run := measure.Fastest(3, measure.Command{Args: []string{program}, Stdin: baselineInput(game)})[0]
		var nanoseconds float64
		_, err = fmt.Fscan(bytes.NewReader(run.Stderr), &nanoseconds)
		measure.Must(err)
		size := float64(game.Width * game.Height * game.Weeks)
		total += time.Duration(nanoseconds * size)
		cellWeeks += size
		maxError = max(maxError, maxRelativeError(game, run.Stdout))
	}
	if maxError > 1e-6 {
		log.Fatalf("a result differs from the baseline's by %.1g", maxError)
	}
	fmt.Printf("In %d games, results differ from the baseline's by at most %.1g (relative).\n\n",
		len(files), maxError)
	return total, cellWeeks
}

func baselineInput(game goblins.Game) string {
	input := fmt.Sprintln(game.Width, game.Height, game.Weeks, len(game.Tribes))
	for _, t := range game.Tribes {
		input += fmt.Sprintln(t.X, t.Y, t.Tech, t.Exp, t.Eco, t.SwitchWeek, t.NewTech, t.NewExp, t.NewEco)
	}
	return input
}

func maxRelativeError(game goblins.Game, baselineOutput []byte) (maxError float64) {
	results, err := game.Play(context.Background(), goblins.Options{})
	measure.Must(err)
	theirs := bytes.NewReader(baselineOutput)
	for _, r := range results {
		values := []float64{
			r.Population, r.CivilPoints, r.MilitaryPoints,
			float64(r.CivilLevel), float64(r.MilitaryLevel), float64(r.Cells),
		}
		for _, ours := range values {
			var theirValue float64
			_, err := fmt.Fscan(theirs, &theirValue)
			measure.Must(err)
			maxError = max(maxError, math.Abs(ours-theirValue)/max(theirValue, 1))
		}
	}
	return maxError
}
