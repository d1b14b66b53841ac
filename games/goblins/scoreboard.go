package goblins

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ludoprobe/ludoprobe/lab"
)

// bestScore is what a game's winner gets.
const bestScore = 100

// Scores returns each tribe's score in one of the round's games: 100 × its result / the best result.
func (r Round) Scores(game int) []float64 { return scoresOf(r.Results[game]) }

func scoresOf(results []float64) []float64 {
	scores := make([]float64, len(results))
	if best := slices.Max(results); best > 0 {
		for i, result := range results {
			scores[i] = float64(bestScore * (result / best))
		}
	}
	return scores
}

// A scoreboard is every score of a contest so far. Tribes are known by their index among the entries.
type scoreboard struct {
	entries []Entry
	worlds  []string
	games   int
	scores  [][][]float64 // by world, game and tribe
	sums    [][]float64   // by world and tribe
	totals  []float64     // by tribe
	order   []int         // the tribes, from the best total to the worst
}

func (o *Outcome) scoreboard() scoreboard {
	tribes := len(o.Contest.Entries)
	b := scoreboard{entries: o.Contest.Entries, worlds: o.Contest.Worlds, games: o.Games, totals: make([]float64, tribes)}
	for _, round := range o.Rounds {
		scores, sums := make([][]float64, o.Games), make([]float64, tribes)
		for game := range scores {
			scores[game] = round.Scores(game)
			floats.Add(sums, scores[game])
		}
		floats.Add(b.totals, sums)
		b.scores, b.sums = append(b.scores, scores), append(b.sums, sums)
	}
	b.order = bestFirst(b.totals, nil)
	return b
}

// estimate returns the sum, over all games, of some figure of a game's scores.
func (b scoreboard) estimate(confidence float64, figure func(scores []float64) float64) (low, high float64) {
	samples := make([]lab.Sample, len(b.scores))
	for world, games := range b.scores {
		for _, scores := range games {
			samples[world].Add(figure(scores))
		}
	}
	perGame := lab.SumOfMeans(confidence, samples...)
	return perGame.Low * float64(b.games), perGame.High * float64(b.games)
}

// beats reports whether one tribe's lead over another is more than luck. They met in every game, so
// the lead is taken game by game. Identical entries are equally good, whatever the games say.
func (b scoreboard) beats(one, other int, confidence float64) bool {
	if b.entries[one].numbers() == b.entries[other].numbers() {
		return false
	}
	least, _ := b.estimate(confidence, func(scores []float64) float64 { return scores[one] - scores[other] })
	return least > 0
}

// bestFirst sorts the tribes by their totals. It starts from a copy of a like order, if there is one.
func bestFirst(totals []float64, like []int) []int {
	order := slices.Clone(like)
	for tribe := len(order); tribe < len(totals); tribe++ {
		order = append(order, tribe)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(totals[b], totals[a]) })
	return order
}
