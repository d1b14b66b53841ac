package training_test

import (
	"context"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/games/nature/training"
)

func ExampleScore() {
	// Eat if there is food here, or else move at random.
	genes := make([]genome.Action, genome.Base().Genes())
	for code := range genes {
		genes[code] = genome.RandomMove
		if genome.State(code%3) == genome.Food {
			genes[code] = genome.Eat
		}
	}
	bug, _ := genome.New(genome.Base(), genes)
	options := training.Options{Preset: training.Robby, Seed: 1}
	score, _ := training.Score(context.Background(), bug, training.FewestTrials, options)
	fmt.Printf("%.1f to %.1f, of %d\n", score.Low, score.High, training.Robby.Ceiling())
	// Output: 151.9 to 155.0, of 500
}

func ExampleTrain() {
	ctx, options := context.Background(), training.Options{Preset: training.Coins, Seed: 1}
	result, _ := training.Train(ctx, training.Plan{Generations: 20, Hint: true}, options)
	score, _ := training.Score(ctx, result.Genome, training.FewestTrials, options)
	fmt.Printf("%.1f after %d trials\n", score.Value, result.Trials)
	// Output: 211.2 after 1024000 trials
}
