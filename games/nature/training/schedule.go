package training

// A stage is some rounds that are played alike.
type stage struct {
	rounds      int
	populations int // the best of the stage before
	heats       int
	length      int // of a trial, in percent
}

// schedule halves the field while it doubles the trials. Most populations end on a lesser hill,
// so many start; and the last points lie in rare situations, which only many trials show.
// The first trials are short: that rewards going straight for food before a habit of roaming sets in.
var schedule = []stage{
	{rounds: 8, populations: 32, heats: 1, length: 30},
	{rounds: 4, populations: 32, heats: 1, length: 100},
	{rounds: 8, populations: 16, heats: 2, length: 100},
	{rounds: 8, populations: 8, heats: 4, length: 100},
	{rounds: 6, populations: 4, heats: 8, length: 100},
	{rounds: 6, populations: 2, heats: 16, length: 100},
}

// roughStages are those at the start, which would only wear down a genome that is already trained.
const roughStages = 2

// A leg is one round of a stage.
type leg struct {
	stage
	generations int
}

// legs shares the generations out among the stages' rounds, and leaves out any round that gets none.
func legs(stages []stage, generations int) (all []leg) {
	rounds := 0
	for _, s := range stages {
		rounds += s.rounds
	}
	round := 0
	for _, s := range stages {
		for range s.rounds {
			round++
			if share := generations*round/rounds - generations*(round-1)/rounds; share > 0 {
				all = append(all, leg{s, share})
			}
		}
	}
	return all
}

// trials returns how many one population plays as it breeds.
func (l leg) trials() int { return l.generations * populationSize * l.heats * lanes }
