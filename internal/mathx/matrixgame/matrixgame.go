// Package matrixgame solves a two-player, zero-sum matrix game by the simplex method.
// The method is written here because a library's version would round differently on different processors.
package matrixgame

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
)

// A Solution is an equilibrium: the probability of picking each row and each column, to 12 decimal places.
type Solution struct {
	Rows, Columns []float64
	Value         float64 // the expected payoff that both strategies guarantee
}

// ErrRounding means that the simplex method lost too much accuracy.
var ErrRounding = errors.New("the equilibrium could not be found because of rounding errors")

// Solve solves the game in which the row player receives the payoff and the column player pays it.
//
// The payoffs A are first scaled to lie from 1 to 2. The column player's problem is then the linear program
// "maximise Σy subject to Ay ≤ 1". Its optimum is 1 / value, and its dual variables are proportional to the row
// player's probabilities.
func Solve(ctx context.Context, payoffs [][]float64) (Solution, error) {
	columns := len(payoffs[0])
	all := slices.Concat(payoffs...)
	lowest := slices.Min(all)
	span := max(slices.Max(all)-lowest, math.SmallestNonzeroFloat64)

	t := newTableau(payoffs, lowest, span)
	for ctx.Err() == nil {
		row, column, found := t.choosePivot()
		if !found {
			break
		}
		t.pivot(row, column)
	}

	optimum := t.costs[t.rhs]
	share := func(variable float64) float64 { return math.Round(max(variable, 0)/optimum*1e12) / 1e12 }
	s := Solution{Value: lowest + float64((1/optimum-1)*span), Columns: make([]float64, columns)}
	for _, dual := range t.costs[columns:t.rhs] {
		s.Rows = append(s.Rows, share(dual))
	}
	for r, variable := range t.basis {
		if variable < columns {
			s.Columns[variable] = share(t.rows[r][t.rhs])
		}
	}
	// The tableau proves that no strategy guarantees more than the value. Check that this one guarantees that much.
	for c := range columns {
		var expected float64
		for r, share := range s.Rows {
			expected += float64(share * (payoffs[r][c] - lowest))
		}
		if expected < s.Value-lowest-float64(1e-7*span) {
			return Solution{}, cmp.Or(ctx.Err(), ErrRounding)
		}
	}
	return s, ctx.Err()
}

// A tableau is the state of the simplex method. Its columns are the variables y, then one slack
// variable for each constraint, then the right-hand side.
type tableau struct {
	rows  [][]float64 // one for each constraint, and then costs
	costs []float64   // the reduced costs
	basis []int       // the basic variable of each constraint
	rhs   int         // the index of the right-hand side's column
}

func newTableau(payoffs [][]float64, lowest, span float64) *tableau {
	constraints, variables := len(payoffs), len(payoffs[0])
	t := &tableau{rows: make([][]float64, constraints+1), basis: make([]int, constraints), rhs: variables + constraints}
	for r := range t.rows {
		t.rows[r] = make([]float64, t.rhs+1)
	}
	t.costs = t.rows[constraints]
	for c := range variables {
		t.costs[c] = -1
	}
	for r, row := range payoffs {
		for c, payoff := range row {
			t.rows[r][c] = 1 + (payoff-lowest)/span
		}
		slack := variables + r
		t.rows[r][slack] = 1
		t.rows[r][t.rhs] = 1
		t.basis[r] = slack
	}
	return t
}

// choosePivot follows Bland's rule, which prevents cycling. It finds nothing when the tableau is optimal.
func (t *tableau) choosePivot() (row, column int, found bool) {
	const tolerance = 1e-11
	column = slices.IndexFunc(t.costs[:t.rhs], func(cost float64) bool { return cost < -tolerance })
	if column < 0 {
		return 0, 0, false
	}
	minRatio := math.Inf(1)
	for r := range t.basis {
		entry := t.rows[r][column]
		if entry <= tolerance {
			continue
		}
		ratio := t.rows[r][t.rhs] / entry
		winsTie := found && ratio <= minRatio+tolerance && t.basis[r] < t.basis[row]
		if ratio < minRatio-tolerance || winsTie {
			row, minRatio = r, ratio
			found = true
		}
	}
	return row, column, found
}

func (t *tableau) pivot(row, column int) {
	pivotRow := t.rows[row]
	divisor := pivotRow[column]
	for c := range pivotRow {
		pivotRow[c] /= divisor
	}
	for r, other := range t.rows {
		if r == row {
			continue
		}
		factor := other[column]
		for c := range other {
			other[c] -= float64(factor * pivotRow[c])
		}
	}
	t.basis[row] = column
}
