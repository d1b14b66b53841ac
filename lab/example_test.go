package lab_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ludoprobe/ludoprobe/lab"
)

// How many rolls of a die does it take to see a six? The answer is the same on any number of cores.
func ExampleKind() {
	rollsToSix := lab.Kind[lab.Seed, []float64]{
		Name: "rolls to six",
		Open: func(seed lab.Seed) (lab.Runner[[]float64], error) {
			return func(_ context.Context, lo, hi int) (counts []float64, _ error) {
				for trial := lo; trial < hi; trial++ {
					rolls := 1.0
					for die := seed.Trial(trial).Rand(); die.IntN(6) != 5; {
						rolls++
					}
					counts = append(counts, rolls)
				}
				return counts, nil
			}, nil
		},
	}

	var sample lab.Sample
	err := rollsToSix.Run(context.Background(), lab.Pool{}, 1, lab.Batch{Hi: 100_000, Step: 1000}, func(counts []float64) error {
		for _, rolls := range counts {
			sample.Add(rolls)
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	mean := sample.Mean(lab.Confidence)
	fmt.Printf("between %.2f and %.2f\n", mean.Low, mean.High)
	// Output: between 5.96 and 6.03
}
