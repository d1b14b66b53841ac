package training

// A stage is some rounds that are played alike.
type stage struct {
	rounds        int
	populations   int // the best of the stage before
	batches       int
	lengthPercent int // of a trial, in percent
}

// schedule halves the field while it doubles the trials. Most populations end on a lesser hill,
// so many start; and the last points lie in rare situations, which only many trials show.
// The first trials are short: that rewards going straight for food before a habit of roaming sets in.
var schedule = []stage{
	{rounds: 8, populations: 32, batches: 1, lengthPercent: 30},
	{rounds: 4, populations: 32, batches: 1, lengthPercent: 100},
	{rounds: 8, populations: 16, batches: 2, lengthPercent: 100},
	{rounds: 8, populations: 8, batches: 4, lengthPercent: 100},
	{rounds: 6, populations: 4, batches: 8, lengthPercent: 100},
	{rounds: 6, populations: 2, batches: 16, lengthPercent: 100},
}

// warmUpStages are those at the start, which would only wear down a genome that is already trained.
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

// trials returns how many one population plays as it breeds.
func (l scheduledRound) trials() int { return l.generations * populationSize * l.batches * lanes }
