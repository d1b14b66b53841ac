package goblins

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ludoprobe/ludoprobe/lab"
)

// bootstrapSamples is enough to estimate a chance of first place to about one percentage point.
const bootstrapSamples = 2000

// A Standing is a tribe's place in a contest, with measures of how much that place depends on luck.
type Standing struct {
	Rank     int        `json:"rank"` // from 1; tribes with equal totals have the same rank
	Name     string     `json:"name"`
	Player   string     `json:"player,omitempty"`
	Total    float64    `json:"total"`    // the sum of its scores in all games
	Interval [2]float64 `json:"interval"` // the 95% confidence interval of its expected total

	// ChanceFirst and RankRange are bootstrap estimates of how it would do if the contest were played again.
	ChanceFirst float64 `json:"chance_first"`
	RankRange   [2]int  `json:"rank_range"` // the best and worst rank of the middle 95%

	TiedWithNext bool               `json:"tied_with_next"` // its lead over the next tribe is not significant
	Worlds       map[string]float64 `json:"worlds"`         // the sum of its scores in each world
}

// A scoreboard holds every score of a contest so far. A tribe is identified by its index in entries.
type scoreboard struct {
	entries     []Entry
	worlds      []string
	games       int           // in each world
	scores      [][][]float64 // by world, game and tribe
	worldTotals [][]float64   // by world and tribe
	totals      []float64     // by tribe
	order       []int         // the tribes, from the highest total to the lowest
}

func (o *Outcome) scoreboard() scoreboard {
	tribes := len(o.Contest.Entries)
	b := scoreboard{
		entries: o.Contest.Entries,
		worlds:  o.Contest.Worlds,
		games:   o.Games,
		totals:  make([]float64, tribes),
	}
	for _, round := range o.Rounds {
		scores := make([][]float64, o.Games)
		worldTotals := make([]float64, tribes)
		for game := range scores {
			scores[game] = round.Scores(game)
			floats.Add(worldTotals, scores[game])
		}
		floats.Add(b.totals, worldTotals)
		b.scores = append(b.scores, scores)
		b.worldTotals = append(b.worldTotals, worldTotals)
	}
	b.order = orderByTotal(b.totals, nil)
	return b
}

// orderByTotal returns the tribes from the highest total to the lowest.
// If similar is not nil, the sort starts from a copy of that order, which is faster.
func orderByTotal(totals []float64, similar []int) []int {
	order := slices.Clone(similar)
	for tribe := len(order); tribe < len(totals); tribe++ {
		order = append(order, tribe)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(totals[b], totals[a]) })
	return order
}

// standings ranks the tribes. The seed is for the bootstrap.
func (b scoreboard) standings(ctx context.Context, seed lab.Seed) ([]Standing, error) {
	histograms, err := b.bootstrapRanks(ctx, seed)
	if err != nil {
		return nil, err
	}
	maxTotal := float64(maxScore * b.games * len(b.worlds))
	standings := make([]Standing, len(b.order))
	for place, tribe := range b.order {
		s := Standing{
			Rank:   place + 1,
			Name:   b.entries[tribe].Name,
			Player: b.entries[tribe].Player,
			Total:  b.totals[tribe],
			Worlds: map[string]float64{},
		}
		if place > 0 && s.Total == standings[place-1].Total {
			s.Rank = standings[place-1].Rank
		}
		for world, name := range b.worlds {
			s.Worlds[name] = b.worldTotals[world][tribe]
		}

		// The interval is clamped to the possible totals, and always contains the actual total.
		low, high := b.sumInterval(lab.Confidence, func(scores []float64) float64 { return scores[tribe] })
		s.Interval[0] = min(max(low, 0), s.Total)
		s.Interval[1] = max(min(high, maxTotal), s.Total)

		best, worst := histograms[tribe].rankRange()
		s.RankRange = [2]int{min(best, s.Rank), max(worst, s.Rank)}
		s.ChanceFirst = histograms[tribe].chanceFirst()
		s.TiedWithNext = place+1 < len(b.order) && !b.beats(tribe, b.order[place+1], lab.Confidence)
		standings[place] = s
	}
	return standings, nil
}

// sumInterval returns a confidence interval for the sum of a statistic over all games.
// The statistic is computed from one game's scores. Each world is a separate sample with its own variance.
func (b scoreboard) sumInterval(confidence float64, statistic func(scores []float64) float64) (low, high float64) {
	samples := make([]lab.Sample, len(b.scores))
	for world, games := range b.scores {
		for _, scores := range games {
			samples[world].Add(statistic(scores))
		}
	}
	perGame := lab.SumOfMeans(confidence, samples...)
	return perGame.Low * float64(b.games), perGame.High * float64(b.games)
}

// beats reports whether one tribe's lead over another is statistically significant. Both played in every
// game, so this is a paired test. Entries with the same strategy are equally good, whatever their scores.
func (b scoreboard) beats(tribe, other int, confidence float64) bool {
	if b.entries[tribe].strategy() == b.entries[other].strategy() {
		return false
	}
	minLead, _ := b.sumInterval(confidence, func(scores []float64) float64 { return scores[tribe] - scores[other] })
	return minLead > 0
}

// topDecided reports whether each of the top tribes beats all those below it.
// The contest asks this at each of its stopping points.
//
// The order can only be wrong if, at some stopping point, one of the truly best tribes appears to be beaten
// by a tribe that is no better. The Bonferroni correction divides the 5% risk among all such comparisons.
func (b scoreboard) topDecided(top, stoppingPoints int) bool {
	comparisons := stoppingPoints * top * (len(b.order) - 1)
	confidence := 1 - (1-lab.Confidence)/float64(comparisons)
	for place, tribe := range b.order[:top] {
		for _, lower := range b.order[place+1:] {
			if !b.beats(tribe, lower, confidence) {
				return false
			}
		}
	}
	return true
}

// bootstrapRanks returns each tribe's distribution of ranks, from a stratified bootstrap: games are drawn
// with replacement within each world. It draws whole games because the scores in a game are not independent.
func (b scoreboard) bootstrapRanks(ctx context.Context, seed lab.Seed) ([]rankHistogram, error) {
	// Entries with the same strategy share one histogram, since only luck can put one ahead of the other.
	histograms := make([]rankHistogram, len(b.entries))
	byStrategy := map[Entry]rankHistogram{}
	for tribe, entry := range b.entries {
		strategy := entry.strategy()
		if byStrategy[strategy] == nil {
			byStrategy[strategy] = make(rankHistogram, len(b.entries))
		}
		histograms[tribe] = byStrategy[strategy]
	}

	random := seed.Rand()
	totals := make([]float64, len(b.entries))
	for range bootstrapSamples {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Drawing n − 1 of n games corrects the bootstrap's underestimate of the variance (McCarthy and
		// Snowden, 1985). With one game in each world nothing is drawn, so all ranks are equally likely.
		clear(totals)
		for _, games := range b.scores {
			for range len(games) - 1 {
				floats.Add(totals, games[random.IntN(len(games))])
			}
		}
		countRanks(histograms, orderByTotal(totals, b.order), totals)
	}
	return histograms, nil
}

// A rankHistogram counts how often a tribe finished in each place. Index 0 is first place.
type rankHistogram []float64

// countRanks adds one contest's places to the histograms. Tribes with equal totals split their places equally.
func countRanks(histograms []rankHistogram, order []int, totals []float64) {
	for start := 0; start < len(order); {
		end := start + 1
		for end < len(order) && totals[order[end]] == totals[order[start]] {
			end++
		}
		for _, tribe := range order[start:end] {
			floats.AddConst(1/float64(end-start), histograms[tribe][start:end])
		}
		start = end
	}
}

func (h rankHistogram) chanceFirst() float64 { return h[0] / h.sum() }

// rankRange returns the ranks at the 2.5% and 97.5% quantiles.
func (h rankHistogram) rankRange() (best, worst int) {
	tail := h.sum() * (1 - lab.Confidence) / 2
	firstAfterTail := func(counts rankHistogram) int {
		var sum float64
		return slices.IndexFunc(counts, func(count float64) bool {
			sum += count
			return sum > tail
		})
	}
	reversed := slices.Clone(h)
	slices.Reverse(reversed)
	return 1 + firstAfterTail(h), len(h) - firstAfterTail(reversed)
}

// sum adds the counts in order. floats.Sum would round differently on different processors.
func (h rankHistogram) sum() (sum float64) {
	for _, count := range h {
		sum += count
	}
	return sum
}
