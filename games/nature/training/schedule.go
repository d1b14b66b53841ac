package training

// A stage is a series of rounds with the same settings.
type stage struct {
	rounds        int
	populations   int // how many of the best populations are kept
	batches       int // of trials, for each member in each generation
	lengthPercent int // the length of those trials, as a percentage of the full length
}

// schedule uses successive halving: each later stage halves the populations and doubles the trials. It starts with
// many populations, because most get stuck at a local optimum. It ends with many trials, because the last few points
// depend on rare situations. The first trials are short, which rewards going straight to food over wandering.
var schedule = []stage{
	{rounds: 8, populations: 32, batches: 1, lengthPercent: 30},
	{rounds: 4, populations: 32, batches: 1, lengthPercent: 100},
	{rounds: 8, populations: 16, batches: 2, lengthPercent: 100},
	{rounds: 8, populations: 8, batches: 4, lengthPercent: 100},
	{rounds: 6, populations: 4, batches: 8, lengthPercent: 100},
	{rounds: 6, populations: 2, batches: 16, lengthPercent: 100},
}

// warmUpStages is how many stages to skip when starting from a trained genome, which they would only make worse.
const warmUpStages = 2

// A scheduledRound is one round of a stage.
type scheduledRound struct {
	stage
	generations int
}

// scheduleRounds shares the generations out among the stages' rounds, and leaves out any round that gets none.
func scheduleRounds(stages []stage, generations int) (all []scheduledRound) {
	rounds := 0
	for _, s := range stages {
		rounds += s.rounds
	}
	round := 0
	for _, s := range stages {
		for range s.rounds {
			round++
			if share := generations*round/rounds - generations*(round-1)/rounds; share > 0 {
				all = append(all, scheduledRound{s, share})
			}
		}
	}
	return all
}

// trials returns how many trials one population plays in the round, not counting its final scoring.
func (r scheduledRound) trials() int { return r.generations * populationSize * r.batches * lanes }
