package lab

import (
	"context"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/mathx/matrixgame"
	"github.com/ludoprobe/ludoprobe/internal/mathx/stats"
)

const (
	maxOptions = 200
	// bootstrapTables is how many perturbed copies of a sampled table are solved to get the equilibrium's intervals.
	bootstrapTables = 200
)

// A Matchup is the result of playing every option of one Choice parameter against every option of another.
// It is a two-player zero-sum game: the first player wants the metric high, the second wants it low, and
// each picks an option without seeing the other's.
type Matchup struct {
	Points  []Point      // every pair of options, with the second player's changing fastest
	Table   [][]Estimate // the metric, indexed by the first player's option and then the second's
	Runs    int          // the number of trials for each sampled cell; 0 if all cells were solved
	Value   Estimate     // the metric's mean when both players follow the equilibrium
	Players [2][]Pick
	// Mixtures holds, for each player, the options that no single option dominates, but a random mixture of
	// options does. It maps each of them to the share of every option in that mixture.
	Mixtures [2]map[string]map[string]float64
}

// A Pick describes one of a player's options.
type Pick struct {
	Option string
	Share  Estimate // the probability of picking it in the equilibrium
	// DominatedBy names an option that is never worse and sometimes better. It is "" if there is none.
	DominatedBy string
}

// Matchup measures a metric for each pair of options of two Choice parameters,
// and finds a Nash equilibrium of the resulting game.
func (s Study) Matchup(ctx context.Context, first, second Param, metric, runs int) (*Matchup, error) {
	for _, p := range []Param{first, second} {
		if len(p.Options) == 0 || len(p.Options) > maxOptions {
			return nil, fault.Newf("%s must be a choice parameter with at most %d options", p.Name, maxOptions)
		}
	}
	var pairs []Values
	for _, firstOption := range first.Options {
		for _, secondOption := range second.Options {
			pairs = append(pairs, s.Values.With(first.Name, firstOption).With(second.Name, secondOption))
		}
	}
	s.independentSeeds = true // the bootstrap assumes that the cells' sampling errors are independent
	points, err := s.Measure(ctx, pairs, runs)
	if err != nil {
		return nil, err
	}

	m := &Matchup{Points: points, Table: make([][]Estimate, len(first.Options)), Runs: points[len(points)-1].Runs}
	secondTable := make([][]Estimate, len(second.Options)) // the second player's payoffs: transposed and negated
	for i, point := range points {
		row, column := i/len(second.Options), i%len(second.Options)
		e := point.Metrics[metric]
		m.Table[row] = append(m.Table[row], e)
		secondTable[column] = append(secondTable[column], Estimate{Value: -e.Value, Low: -e.High, High: -e.Low})
	}
	sampled := m.Runs > 0
	m.Players[1], _, err = s.solvePlayer(ctx, second.Options, secondTable, sampled)
	if err != nil {
		return m, err
	}
	m.Players[0], m.Value, err = s.solvePlayer(ctx, first.Options, m.Table, sampled)
	if err != nil {
		return m, err
	}
	m.Mixtures[0] = dominatingMixtures(ctx, m.Players[0], m.Table)
	m.Mixtures[1] = dominatingMixtures(ctx, m.Players[1], secondTable)
	return m, ctx.Err()
}

// solvePlayer finds the equilibrium strategy and the game's value for the player who picks a row and wants
// a high payoff. If the table was sampled, their intervals come from a parametric bootstrap.
func (s Study) solvePlayer(
	ctx context.Context, options []string, table [][]Estimate, sampled bool,
) ([]Pick, Estimate, error) {
	picks := make([]Pick, len(options))
	var playable []int // the rows that the strategy may use
	for row := range table {
		picks[row].Option = options[row]
		if better := dominatingRow(table, row); better >= 0 {
			picks[row].DominatedBy = options[better]
		}
		// In a sampled table, noise may hide that a dominated option is better in some column.
		if sampled || picks[row].DominatedBy == "" {
			playable = append(playable, row)
		}
	}

	// Draw 0 solves the measured table. Later draws add normal noise as large as each cell's standard error.
	random := s.Seed.Stream("redrawing").Rand()
	z := stats.CriticalZ(Confidence)
	shareDraws := make([][]float64, len(playable))
	var valueDraws []float64
	for draw := 0; draw == 0 || sampled && draw <= bootstrapTables; draw++ {
		payoffs := make([][]float64, len(playable))
		for i, row := range playable {
			for _, e := range table[row] {
				if draw > 0 {
					e.Value += approxNormal(random) * (e.High - e.Low) / (2 * z)
				} else if picks[row].DominatedBy != "" {
					e.Value = e.Low // so that it loses any tie with the option that dominates it
				}
				payoffs[i] = append(payoffs[i], e.Value)
			}
		}
		solution, err := matrixgame.Solve(ctx, payoffs)
		if err != nil {
			return nil, Estimate{}, err
		}
		for i, share := range solution.Rows {
			shareDraws[i] = append(shareDraws[i], share)
		}
		valueDraws = append(valueDraws, solution.Value)
	}
	for i, row := range playable {
		picks[row].Share = percentileInterval(shareDraws[i])
	}
	return picks, percentileInterval(valueDraws), nil
}

// dominatingRow returns a row that dominates the given one, or -1. A dominating row always has a higher
// sum, so choosing the one with the highest sum gives a row that is not dominated itself.
func dominatingRow(table [][]Estimate, row int) int {
	best := -1
	bestSum := rowSum(table[row])
	for other := range table {
		sum := rowSum(table[other])
		if sum > bestSum && dominates(table[other], table[row]) {
			best, bestSum = other, sum
		}
	}
	return best
}

// dominatingMixtures finds a dominating mixture, if there is one, for each option that the equilibrium does not use
// and no single option dominates.
func dominatingMixtures(ctx context.Context, picks []Pick, table [][]Estimate) map[string]map[string]float64 {
	mixtures := map[string]map[string]float64{}
	var candidates []int // the rows that a mixture may use
	for row, pick := range picks {
		if pick.DominatedBy == "" {
			candidates = append(candidates, row)
		}
	}
	for _, row := range slices.Clone(candidates) {
		if picks[row].Share.Value > 0 || ctx.Err() != nil {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(candidates), func(other int) bool { return other == row })
		shares := dominatingShares(ctx, table, row, others)
		if shares == nil {
			continue
		}
		mixture := map[string]float64{}
		for i, share := range shares {
			if rounded := math.Round(share*1e4) / 1e4; rounded > 0 {
				mixture[picks[others[i]].Option] = rounded
			}
		}
		mixtures[picks[row].Option] = mixture
		candidates = others
	}
	return mixtures
}

// dominatingShares returns the shares of the other rows in a mixture that dominates the given row, or nil.
// It solves the game whose payoffs are each other row's gain over that row.
func dominatingShares(ctx context.Context, table [][]Estimate, row int, others []int) []float64 {
	for column, e := range table[row] {
		matches := func(other int) bool { return table[other][column].Value >= e.Value-equalityTolerance(e.Value) }
		if !slices.ContainsFunc(others, matches) {
			return nil // the row is the best reply to this column
		}
	}
	// A small bonus for the mean gain favours a mixture that ties in one column and gains in another.
	const bonusWeight = 1e-6
	gains := make([][]float64, len(others))
	var slack float64 // the most that the bonus can cost in one column
	for i, other := range others {
		bonus := bonusWeight * (rowSum(table[other]) - rowSum(table[row])) / float64(len(table[row]))
		slack = max(slack, bonus)
		for column, e := range table[other] {
			gains[i] = append(gains[i], e.Value-table[row][column].Value+bonus)
		}
	}
	solution, err := matrixgame.Solve(ctx, gains)
	if err != nil {
		return nil
	}
	shares := solution.Rows
	mixture := make([]Estimate, len(table[row]))
	for column := range mixture {
		mixture[column] = Estimate{Value: slack, Low: float64(-100 * slack)}
		for i, other := range others {
			mixture[column].Value += float64(shares[i] * table[other][column].Value)
			mixture[column].Low += float64(shares[i] * table[other][column].Low)
		}
	}
	if !dominates(mixture, table[row]) {
		return nil
	}
	return shares
}

// equalityTolerance is the difference from x that may come from rounding alone.
func equalityTolerance(x float64) float64 { return float64(1e-9 * max(1, math.Abs(x))) }

// dominates reports whether row a is at least as high as row b in every column, and significantly higher in one.
func dominates(a, b []Estimate) (higher bool) {
	for i := range a {
		tolerance := equalityTolerance(a[i].Value)
		if a[i].Value < b[i].Value-tolerance {
			return false
		}
		higher = higher || a[i].Low > b[i].High+tolerance
	}
	return higher
}

func rowSum(row []Estimate) (sum float64) {
	for _, e := range row {
		sum += e.Value
	}
	return sum
}

// percentileInterval returns the first draw as the value, with an interval that holds it and the middle 95% of all draws.
func percentileInterval(draws []float64) Estimate {
	sorted := slices.Sorted(slices.Values(draws))
	tail := int(float64(len(draws)) * (1 - Confidence) / 2)
	value := draws[0]
	return Estimate{Value: value, Low: min(sorted[tail], value), High: max(sorted[len(sorted)-1-tail], value)}
}
