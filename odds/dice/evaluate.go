package dice

import (
	"errors"

	"github.com/ludoprobe/ludoprobe/odds"
)

// roll works a node out, and makes sure that whatever goes wrong has a place in the expression.
func (t table) roll(n *node) (roll, error) {
	r, err := t.operate(n)
	if _, placed := errors.AsType[*mistake](err); !placed && errors.Is(err, odds.ErrTooLarge) {
		return roll{}, mistakef(n.at, "this is %w", err)
	}
	if err == nil && r.reach() > maxValue {
		return roll{}, tooFar(n)
	}
	return r, err
}

func tooFar(n *node) error {
	return mistakef(n.at, "this can give too large a number; the limit is %d", maxValue)
}

func (t table) operate(n *node) (roll, error) {
	switch n.operator {
	case "":
		return sure(n.number), nil
	case "d":
		return t.pool(n)
	}
	left, err := t.roll(n.operands[0])
	if n.operator == "abs" {
		return left.mapped(func(x int) int { return max(x, -x) }), err
	}
	for _, operand := range n.operands[1:] {
		var right roll
		if err == nil {
			right, err = t.roll(operand)
		}
		if err == nil {
			left, err = t.binary(n, left, right)
		}
	}
	return left, err
}

func (t table) binary(n *node, left, right roll) (r roll, err error) {
	r.cutOff = either(left.cutOff, right.cutOff)
	both := []odds.Dice{{Count: 1, Die: left.Dist}, {Count: 1, Die: right.Dist}}
	switch n.operator {
	case "+":
		return t.add(left, right)
	case "-":
		return t.add(left, right.mapped(func(x int) int { return -x }))
	case "*":
		if left.reach() > maxValue/max(right.reach(), 1) {
			return roll{}, tooFar(n)
		}
		r.Dist, err = odds.Combine(t.budget, left.Dist, right.Dist, func(x, y int) int { return x * y })
	case "/":
		if right.Chance(0).Sign() != 0 {
			return roll{}, mistakef(n.operands[1].at, "this divisor can be 0")
		}
		r.Dist, err = odds.Combine(t.budget, left.Dist, right.Dist, func(x, y int) int { return x / y })
	case "max":
		r.Dist, err = odds.Keep(t.budget, both, 1, 0)
	case "min":
		r.Dist, err = odds.Keep(t.budget, both, 0, 1)
	default:
		r.Dist, err = t.compare(odds.Sorted(left.Dist), n.operator, odds.Sorted(right.Dist))
	}
	return r, err
}
