// Package dice is the dice operation.
package dice

import (
	"context"
	"errors"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/odds/dice"
)

const mostExpressions = 12

type input struct {
	Expressions []string `json:"expressions" arg:"EXPRESSION..."`
	Depth       int      `json:"depth" help:"let a die explode at most N times in a row"`
	All         bool     `json:"all" help:"give every value a row, however many there are"`
	Brief       bool     `json:"brief" help:"leave long fractions out of --json, which is faster"`
}

// Topic holds the one operation, which stands alone.
func Topic() op.Topic {
	return op.Topic{Example: "ludoprobe dice 4d6kh3", Ops: []op.Op{op.Define(op.About{
		Name:    "dice",
		Summary: "Show the exact odds of a roll of dice, or of several side by side",
		Help: `  3d6  d20  d%  4dF  (1d4)d6    sums; a Fudge die is -1, 0 or 1
  4d6kh3  2d20kl1  5d10dh1dl1   keep or drop the highest or lowest
  2d6ro<=2                      roll such a die again, once
  d{1,1,2,5}  {d4,d6,d8}kh2     a die with its own faces; a pool of unlike dice
  10d10!  5d10!>=9              the top face, or one that meets the test, adds a die
  6d10!!kh3                     the same, but added to the die that exploded
  10d10cs>=7  6d10cs>=6cf<=1    count the dice that succeed, less those that fail
  + - * /  ( )  min max abs     division drops the fraction
  < <= = >= >                   1 if so, and 0 if not

Put an expression in single quotes if it has spaces or any of < > ! * ( ) { }, and after -- if it starts with -.`,
		Example: "ludoprobe dice 4d6kh3\nludoprobe dice '2d20kh1 + 5 >= 15'\nludoprobe dice 2d6 d12 3d4 --out chart.svg",
		Output:  op.Output{Help: "save a table or a chart in a FILE: .csv, .xlsx, .svg or .png", Formats: append([]string{"csv", "xlsx"}, render.DrawingFormats()...)},
	}, input{Depth: dice.UsualDepth}, run)}}
}

func run(ctx context.Context, env op.Env, in input) (*rolls, error) {
	if len(in.Expressions) > mostExpressions {
		return nil, fault.Newf("there are %d expressions; the limit is %d", len(in.Expressions), mostExpressions)
	}
	if _, err := dice.Evaluate(ctx, "0", in.Depth); err != nil { // a bad depth is one fault, however many the expressions
		return nil, err
	}
	all := &rolls{in: in}
	var faults []error
	for _, expression := range in.Expressions {
		result, err := dice.Evaluate(ctx, expression, in.Depth)
		faults = append(faults, err)
		if err != nil {
			continue
		}
		for _, hint := range result.Hints {
			env.Warn(hint)
		}
		all.list = append(all.list, newRoll(expression, result))
	}
	err := errors.Join(faults...)
	if err != nil && len(in.Expressions) > 1 {
		err = errors.Join(err, fault.Newf("each argument is an expression of its own; put one that has spaces in quotes"))
	}
	return all, err
}
