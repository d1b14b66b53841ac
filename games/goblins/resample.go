package goblins

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ludoprobe/ludoprobe/lab"
)

// resamples puts a chance of first place within about one percentage point.
const resamples = 2000

// A prospect is how often a tribe took each place, from the first on.
type prospect []float64

// resample makes up contests from this one's games, drawn with replacement within each world, and
// returns each tribe's prospect. Whole games are drawn, since one tribe's good luck is its neighbour's bad.
func (b scoreboard) resample(ctx context.Context, seed lab.Seed) ([]prospect, error) {
	// Identical entries share a prospect: which of them came out ahead was luck alone.
	prospects, shared := make([]prospect, len(b.entries)), map[Entry]prospect{}
	for tribe, entry := range b.entries {
		if shared[entry.numbers()] == nil {
			shared[entry.numbers()] = make(prospect, len(b.entries))
		}
		prospects[tribe] = shared[entry.numbers()]
	}

	random, totals := seed.Rand(), make([]float64, len(b.entries))
	for range resamples {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Drawing one game fewer makes up for the spread that a sample lacks (McCarthy and Snowden, 1985).
		// With one game a world nothing is drawn, and rightly so: it tells nothing of luck.
		clear(totals)
		for _, games := range b.scores {
			for range len(games) - 1 {
				floats.Add(totals, games[random.IntN(len(games))])
			}
		}
		award(prospects, bestFirst(totals, b.order), totals)
	}
	return prospects, nil
}

// award gives each tribe its place. Those with equal totals share their places equally.
func award(prospects []prospect, order []int, totals []float64) {
	for from, to := 0, 0; from < len(order); from = to {
		for to < len(order) && totals[order[to]] == totals[order[from]] {
			to++
		}
		for _, tribe := range order[from:to] {
			floats.AddConst(1/float64(to-from), prospects[tribe][from:to])
		}
	}
}

func (p prospect) chanceFirst() float64 { return p[0] / p.sum() }

// ranks returns the ends of the middle 95%.
func (p prospect) ranks() (best, worst int) {
	tail := p.sum() * (1 - lab.Confidence) / 2
	pastTail := func(places prospect) int {
		var sum float64
		return slices.IndexFunc(places, func(times float64) bool { sum += times; return sum > tail })
	}
	worstFirst := slices.Clone(p)
	slices.Reverse(worstFirst)
	return 1 + pastTail(p), len(p) - pastTail(worstFirst)
}

// sum adds in order. floats.Sum does not, and so rounds differently from one processor to another.
func (p prospect) sum() (sum float64) {
	for _, times := range p {
		sum += times
	}
	return sum
}
