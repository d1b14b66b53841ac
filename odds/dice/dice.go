// Package dice turns dice notation, such as 4d6kh3 or max(d8!, d6!) >= 4, into an exact distribution.
// The notation is described in docs/guides/dice.md.
package dice

import (
	"context"
	"errors"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/odds"
)

// UsualDepth is how many times in a row a die may explode, unless another depth is asked for.
const UsualDepth = 9

const (
	maxLength  = 10_000 // in bytes
	maxNesting = 100
	maxDice    = 1000 // in one pool
	maxSides   = 100_000
	maxDepth   = 100
	maxValue   = 1_000_000_000_000 // a full pool of these, exploding to the full depth, still fits an int

	maxSteps  = 10e9
	maxBytes  = 256 << 20
	faceSteps = 120 // what it costs to make a die, for each face
)

// Roll returns the distribution of an expression, in rising order, with dice exploding to the usual depth.
func Roll(ctx context.Context, expression string) (odds.Dist[int], error) {
	result, err := Evaluate(ctx, expression, UsualDepth)
	return result.Dist, err
}

// A Result is an expression's distribution, with what its reader should know.
type Result struct {
	Dist   odds.Dist[int] // in rising order
	CutOff float64        // the chance that the depth stopped a die from exploding
	Hints  []string       // where other rollers would read the expression differently
}

// Evaluate works an expression out, letting a die explode depth times in a row.
// Its error shows the expression with a caret under the fault, and wraps [odds.ErrTooLarge] if the work is too much.
func Evaluate(ctx context.Context, expression string, depth int) (Result, error) {
	return evaluate(odds.NewBudget(ctx, maxSteps, maxBytes), expression, depth)
}

func evaluate(budget *odds.Budget, expression string, depth int) (Result, error) {
	if depth < 0 || depth > maxDepth {
		return Result{}, fault.Newf("depth is %d; it must be 0 to %d", depth, maxDepth)
	}
	var r roll
	tree, hints, err := parse(expression)
	if err == nil {
		r, err = table{budget, depth}.roll(tree)
	}
	if m, ok := errors.AsType[*mistake](err); ok {
		m.expression = expression
	}
	return Result{odds.Sorted(r.Dist), r.cutOff, hints}, err
}
