// Package dice turns dice notation, such as 4d6kh3 or max(d8!, d6!) >= 4, into an exact distribution.
// The notation is described in docs/guides/dice.md.
//
// A recursive descent parser (parse.go) builds a syntax tree. An evaluator (eval.go) then computes the
// distribution of each node with package odds. Keeping and dropping dice is in pool.go, and the modifiers
// that act on one die at a time (rerolling, exploding and counting successes) are in modifiers.go.
// Last, hints.go looks through the tree for likely mistakes.
package dice

import (
	"context"
	"errors"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/odds"
)

// UsualDepth is the default limit on how many times in a row a die may explode.
const UsualDepth = 9

const (
	maxLength    = 10_000 // in bytes
	maxNesting   = 100
	maxDice      = 1000 // in one pool
	maxModifiers = 20   // of one pool
	maxSides     = 100_000
	maxDepth     = 100
	maxValue     = 1_000_000_000_000 // maxDice of these, each exploding maxDepth times, still fit in an int

	maxSteps  = 10e9
	maxBytes  = 256 << 20
	faceSteps = 120 // the cost of creating one face of a die
)

// Roll returns the distribution of an expression, in ascending order. Dice explode at most [UsualDepth] times.
// For an expression that a user typed, call [Evaluate] and show its hints.
func Roll(ctx context.Context, expression string) (odds.Dist[int], error) {
	result, err := Evaluate(ctx, expression, UsualDepth)
	return result.Dist, err
}

// A Result is an expression's distribution, with notes for the user.
type Result struct {
	Dist   odds.Dist[int] // in ascending order
	CutOff float64        // the probability that the depth limit stopped a die from exploding
	Hints  []string       // warnings about notation that is likely to mean something else, and what to write
}

// Evaluate calculates the distribution of an expression. A die may explode at most depth times in a row.
//
// An error in the expression has three lines: the problem, the expression, and a caret under the position.
// Such an error also has a method, Summary() string, that returns only the problem.
// It wraps [odds.ErrTooLarge] if the calculation would need too much time or memory.
func Evaluate(ctx context.Context, expression string, depth int) (Result, error) {
	return evaluate(odds.NewBudget(ctx, maxSteps, maxBytes), expression, depth)
}

func evaluate(budget *odds.Budget, expression string, depth int) (Result, error) {
	if depth < 0 || depth > maxDepth {
		return Result{}, fault.Newf("%s is %d; it must be 0 to %d", fault.Input("depth"), depth, maxDepth)
	}
	var r roll
	e := evaluator{budget: budget, depth: depth, spans: map[*node]span{}}
	tree, hints, err := parse(expression)
	if err == nil {
		r, err = e.eval(tree)
	}
	if err == nil {
		hints = append(hints, hintsFor(tree, e.spans)...)
	}
	if positioned, ok := errors.AsType[*positionError](err); ok {
		positioned.showIn(expression)
	}
	return Result{Dist: odds.Sorted(r.Dist), CutOff: r.cutOff, Hints: hints}, err
}
