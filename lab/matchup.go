package lab

import (
	"context"
	"math"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

const (
	mostOptions = 200
	// redraws is how many tables are drawn from a sampled one, to see how sure its equilibrium is.
	redraws = 200
)

// A Matchup is every option of one choice against every option of another. The first player wants
// the metric high and the second wants it low, and each picks without seeing the other's pick.
type Matchup struct {
	Points  []Point      // every pair, with the second option changing fastest
	Table   [][]Estimate // by the first player's option, then the second's
	Runs    int          // of each cell that was sampled; 0 if all were solved
	Value   Estimate     // of the metric, when both pick as well as they can
	Players [2][]Pick
}

// A Pick is one of a player's options.
type Pick struct {
	Option string
	Share  Estimate // of the time that best play picks it
	// DominatedBy names an option that is never worse, and sometimes better; "" if there is none.
	DominatedBy string
}

// Matchup measures a metric for each pair of two choices' options, and solves the game that this makes.
func (s Study) Matchup(ctx context.Context, first, second Param, metric, runs int) (*Matchup, error) {
	var pairs []Values
	for _, p := range []Param{first, second} {
		if len(p.Options) == 0 || len(p.Options) > mostOptions {
			return nil, fault.Newf("%s must be a choice, of at most %d options", p.Name, mostOptions)
		}
	}
	for _, one := range first.Options {
		for _, other := range second.Options {
			pairs = append(pairs, s.Values.With(first.Name, one).With(second.Name, other))
		}
	}
	s.apart = true // the intervals below take each cell's luck to be its own
	points, err := s.Measure(ctx, pairs, runs)
	if err != nil {
		return nil, err
	}

	m := &Matchup{Points: points, Table: make([][]Estimate, len(first.Options)), Runs: points[len(points)-1].Runs}
	opposed := make([][]Estimate, len(second.Options)) // as the second player sees it
	for i, point := range points {
		row, column, e := i/len(opposed), i%len(opposed), point.Metrics[metric]
		m.Table[row], opposed[column] = append(m.Table[row], e), append(opposed[column], Estimate{-e.Value, -e.High, -e.Low})
	}
	if m.Players[1], _, err = s.picks(ctx, second.Options, opposed, m.Runs > 0); err == nil {
		m.Players[0], m.Value, err = s.picks(ctx, first.Options, m.Table, m.Runs > 0)
	}
	return m, err
}

// picks solves a table for the player who picks its row and wants it high.
func (s Study) picks(ctx context.Context, options []string, table [][]Estimate, sampled bool) ([]Pick, Estimate, error) {
	picks := make([]Pick, len(options))
	var kept []int
	for row := range table {
		picks[row].Option = options[row]
		// A better row has a higher sum, so the highest of them is itself undominated.
		for other, highest := 0, math.Inf(-1); other < len(table); other++ {
			if sum := sumOf(table[other]); sum > highest && sum > sumOf(table[row]) && dominates(table[other], table[row]) {
				picks[row].DominatedBy, highest = options[other], sum
			}
		}
		if sampled || picks[row].DominatedBy == "" { // luck may hide that an option is better somewhere
			kept = append(kept, row)
		}
	}

	// The first solution is of the table itself, and the rest are of tables that luck might as well have given.
	random, solutions := s.Seed.Stream("redrawing").Rand(), make([][]float64, len(kept)+1)
	for draw := 0; draw == 0 || sampled && draw <= redraws; draw++ {
		payoffs := make([][]float64, len(kept))
		for i, row := range kept {
			for _, e := range table[row] {
				if draw > 0 {
					e.Value += bell(random) * (e.High - e.Low) / (2 * 1.96)
				} else if picks[row].DominatedBy != "" {
					e.Value = e.Low // so that it loses any tie with the option that dominates it
				}
				payoffs[i] = append(payoffs[i], e.Value)
			}
		}
		shares, value, err := maximin(ctx, payoffs)
		if err != nil {
			return nil, Estimate{}, err
		}
		for i, x := range append(shares, value) {
			solutions[i] = append(solutions[i], x)
		}
	}
	for i, row := range kept {
		picks[row].Share = middle(solutions[i])
	}
	return picks, middle(solutions[len(kept)]), nil
}

// dominates reports whether one row is nowhere below another, and somewhere clearly above it.
func dominates(one, other []Estimate) (better bool) {
	for i := range one {
		rounding := float64(1e-9 * max(1, math.Abs(one[i].Value)))
		if one[i].Value < other[i].Value-rounding {
			return false
		}
		better = better || one[i].Low > other[i].High+rounding
	}
	return better
}

func sumOf(row []Estimate) (sum float64) {
	for _, e := range row {
		sum += e.Value
	}
	return sum
}

// middle returns the first of some draws, within the middle 95% of them all.
func middle(draws []float64) Estimate {
	sorted := slices.Sorted(slices.Values(draws))
	tail := int(float64(len(draws)) * (1 - Confidence) / 2)
	return Estimate{draws[0], min(sorted[tail], draws[0]), max(sorted[len(sorted)-1-tail], draws[0])}
}
