// Command bugs trains Robby from ten seeds, and scores each winner again on trials of another seed.
//
//	go run ./bench/bugs
//	go run ./bench/bugs -seeds 3 -- --hint
package main

import (
	"encoding/json"
	"flag"
	"fmt"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
)

func main() {
	seeds := flag.Int("seeds", 10, "train from seed 1 up to this one")
	flag.Parse()
	w := measure.NewWorkspace()
	defer w.Close()
	fmt.Println("Seed  Score   95%    CPU seconds  Seconds  Peak MB")
	for seed := 1; seed <= *seeds; seed++ {
		genome := w.Path("genome.json")
		args := append([]string{"bugs", "train", "--seed", fmt.Sprint(seed), "--out", genome}, flag.Args()...)
		run := w.Ludoprobe(2, args...).Run()
		scoring := w.Ludoprobe(2, "bugs", "score", genome, "--seed", "0", "--trials", "1000000", "--json").Run()
		var result struct {
			Score    float64
			Interval [2]float64
		}
		measure.Must(json.Unmarshal(scoring.Stdout, &result))
		fmt.Printf("%4d  %.2f  ±%.2f  %11.1f  %7.1f  %7.0f\n",
			seed, result.Score, result.Interval[1]-result.Score, run.CPU.Seconds(), run.Time.Seconds(), run.Megabytes)
	}
}
