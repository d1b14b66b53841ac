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
					die := seed.Trial(trial).Rand()
					rolls := 1.0
					for die.IntN(6) != 5 {
						rolls++
					}
					counts = append(counts, rolls)
				}
				return counts, nil
			}, nil
		},
	}

	var sample lab.Sample
	batch := lab.Batch{Hi: 100_000, Step: 1000}
	err := rollsToSix.Run(context.Background(), lab.Pool{}, lab.Seed(1), batch, func(counts []float64) error {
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

// archery is a model: an archer with some arrows must hit at least once.
type archery struct{}

func (archery) Schema() lab.Schema {
	return lab.Schema{
		Params:  []lab.Param{lab.Integer("arrows", "each hits one time in five", 3, 1, 30)},
		Metrics: []lab.Metric{{Name: "hit"}},
	}
}

func (archery) Bind(values lab.Values) (lab.Trial, error) {
	return func(_ context.Context, seed lab.Seed, metrics []float64) error {
		metrics[0] = 0
		random := seed.Rand()
		for range values.Int("arrows") {
			if random.IntN(5) == 0 {
				metrics[0] = 1
			}
		}
		return nil
	}, nil
}

func ExampleStudy() {
	ctx := context.Background()
	schema := archery{}.Schema()
	defaults, _ := schema.Values()
	study := lab.Study{Model: archery{}, Values: defaults, Seed: 1}

	samples, err := study.Run(ctx, 100_000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("three arrows hit with chance %.2f\n", samples.Metrics[0].Mean().Value)

	arrows, _ := schema.Vary("arrows")
	best, err := study.Tune(ctx, arrows, []lab.Goal{{Metric: 0, Target: 0.79}}, 50_000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("for 0.79, bring", best.Values.Int("arrows"))
	// Output:
	// three arrows hit with chance 0.49
	// for 0.79, bring 7
}

func ExampleStudy_Measure() {
	schema := archery{}.Schema()
	defaults, _ := schema.Values()
	study := lab.Study{Model: archery{}, Values: defaults, Seed: 1}

	arrows, _ := schema.Vary("arrows=1..7:3")
	grid, _ := study.Grid(arrows)
	points, err := study.Measure(context.Background(), grid, 10_000)
	if err != nil {
		log.Fatal(err)
	}
	for _, point := range points {
		fmt.Printf("%d: %.1f\n", point.Values.Int("arrows"), point.Metrics[0].Value)
	}
	// Output:
	// 1: 0.2
	// 4: 0.6
	// 7: 0.8
}

func ExampleStudy_Compare() {
	defaults, _ := archery{}.Schema().Values()
	study := lab.Study{Model: archery{}, Values: defaults, Seed: 1}

	fourth, err := study.Compare(context.Background(), defaults.With("arrows", 4), 0, 100_000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("decided: %v; a fourth arrow adds %.1f\n", fourth.Decided, fourth.Difference[0].Value)
	// Output: decided: true; a fourth arrow adds 0.1
}

// A bid wins a prize of 100 if it beats a rival's random bid, which is from 0 to 99. Which bid gains the most?
func ExampleSearch() {
	bid, err := lab.Search[int]{
		Candidate:  func(position []float64) int { return 10 * int(10*position[0]) },
		Dimensions: 1,
		Measure: func(_ context.Context, bids []int, seed lab.Seed, lo, hi int) (sums [][]float64, _ error) {
			for _, bid := range bids {
				gain := 0
				for trial := lo; trial < hi; trial++ {
					if bid > seed.Trial(trial).Rand().IntN(100) {
						gain += 100 - bid
					}
				}
				sums = append(sums, []float64{float64(gain)})
			}
			return sums, nil
		},
		Loss:   func(means []float64) float64 { return -means[0] },
		Budget: 100_000,
	}.Run(context.Background())
	fmt.Println(bid, err)
	// Output: 50 <nil>
}
