package lab

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
)

// maximin returns how often to pick each row so as to be sure of the most, and how much that is.
//
// With payoffs A moved to lie from 1 to 2, the opponent's problem is to maximise Σy where Ay ≤ 1. Its optimum is
// 1 / value, and its prices are the shares. This is the simplex method on a tableau, with Bland's rule
// against cycling: a library's would round differently from one processor to the next.
func maximin(ctx context.Context, payoffs [][]float64) (shares []float64, value float64, err error) {
	const tolerance = 1e-11
	rows, columns := len(payoffs), len(payoffs[0])
	all := slices.Concat(payoffs...)
	least := slices.Min(all)
	span := max(slices.Max(all)-least, math.SmallestNonzeroFloat64)

	last := columns + rows // the column of right-hand sides
	tableau, basis := make([][]float64, rows+1), make([]int, rows)
	for r := range tableau {
		tableau[r] = make([]float64, last+1)
	}
	costs := tableau[rows]
	for r, row := range payoffs {
		for c, payoff := range row {
			tableau[r][c], costs[c] = 1+(payoff-least)/span, -1
		}
		tableau[r][columns+r], tableau[r][last], basis[r] = 1, 1, columns+r
	}

	for ctx.Err() == nil {
		entering := slices.IndexFunc(costs[:last], func(cost float64) bool { return cost < -tolerance })
		leaving, lowest := -1, math.Inf(1)
		for r := 0; entering >= 0 && r < rows; r++ {
			ratio := tableau[r][last] / tableau[r][entering]
			if tableau[r][entering] > tolerance && (ratio < lowest-tolerance || ratio <= lowest+tolerance && basis[r] < basis[leaving]) {
				leaving, lowest = r, ratio
			}
		}
		if leaving < 0 {
			break
		}
		pivot(tableau, leaving, entering)
		basis[leaving] = entering
	}

	value = least + float64((1/costs[last]-1)*span)
	for _, price := range costs[columns:last] {
		shares = append(shares, math.Round(max(price, 0)/costs[last]*1e12)/1e12)
	}
	// The tableau shows that no more can be had. This checks that so much can.
	for c := range columns {
		var sure float64
		for r, share := range shares {
			sure += float64(share * (payoffs[r][c] - least))
		}
		if sure < value-least-float64(1e-7*span) {
			return nil, 0, cmp.Or(ctx.Err(), errors.New("rounding kept the equilibrium from being found"))
		}
	}
	return shares, value, ctx.Err()
}

func pivot(tableau [][]float64, row, column int) {
	lead, by := tableau[row], tableau[row][column]
	for c := range lead {
		lead[c] /= by
	}
	for r, other := range tableau {
		if times := other[column]; r != row {
			for c := range other {
				other[c] -= float64(times * lead[c])
			}
		}
	}
}
