package engine

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	mostDice = 1000
	// At the top level, a distribution with so few ways is listed at once: it is then quicker to sample.
	fewWays = 20_000
)

// compound lists a distribution at once if that is cheap, or if it is urgent and can be done.
func (c call) compound(d *distribution, urgent bool) (*distribution, error) {
	d.serial = c.nextSerial()
	if urgent || c.loading() && d.ways <= fewWays {
		if _, err := d.listed(); err == nil {
			d.draw = nil
		} else if !errors.Is(err, lab.ErrTooLarge) {
			return nil, err
		}
	}
	return d, nil
}

// poolWays counts the sorted rolls of so many dice.
func poolWays(count int, faces float64) float64 {
	ways := 1.0
	for i := range count {
		ways = ways * (faces + float64(i)) / float64(i+1)
	}
	return ways
}

// pool is so many rolls, as a tuple from the highest to the lowest.
func pool(c call) (*distribution, error) {
	var count int
	var of starlark.Value
	if err := c.unpack("count", &count, "die", &of); err != nil {
		return nil, err
	}
	die, err := c.distribution(of)
	if err != nil {
		return nil, err
	}
	if count < 0 || count > mostDice {
		return nil, c.errorf("it has %d dice, and must have 0 to %d", count, mostDice)
	}
	d := &distribution{ways: poolWays(count, die.ways), list: func() (*listing, error) { return c.listPool(count, die) }}
	d.draw = func(random *rand.Rand) (_ starlark.Value, err error) {
		rolls := make(starlark.Tuple, count)
		for i := range rolls {
			if rolls[i], err = die.sample(random); err != nil {
				return nil, err
			}
		}
		return rolls, sortFalling(rolls, func(v starlark.Value) starlark.Value { return v })
	}
	return c.compound(d, false)
}

func sortFalling[T any](items []T, value func(T) starlark.Value) (err error) {
	higher := func(a, b T) int {
		is, failure := starlark.Compare(syntax.GT, value(a), value(b))
		if failure != nil {
			err = errors.New("the faces of a pool must be of one kind, so that they can be sorted")
		}
		return zeroOrOne(is)
	}
	slices.SortFunc(items, func(a, b T) int { return higher(b, a) - higher(a, b) })
	return err
}

func (m *machine) listPool(count int, die *distribution) (*listing, error) {
	faces, err := die.listed()
	if err == nil {
		err = checkWays(poolWays(count, die.ways))
	}
	if err != nil {
		return nil, err
	}
	order := make([]int, len(faces.values))
	for i := range order {
		order[i] = i
	}
	if err := sortFalling(order, func(i int) starlark.Value { return faces.values[i] }); err != nil {
		return nil, err
	}

	// Each further die that shows a face multiplies the multinomial weight by dice so far / dice with that face.
	var l lister
	var extend func(rolls starlark.Tuple, from, alike int, weight *big.Int) error
	extend = func(rolls starlark.Tuple, from, alike int, weight *big.Int) error {
		if len(rolls) == count {
			return l.add(slices.Clone(rolls), weight)
		}
		for at := from; at < len(order); at, alike = at+1, 0 {
			_, faceWeight := faces.odds.Exact().At(order[at])
			next := new(big.Int).Mul(weight, faceWeight)
			next.Quo(next.Mul(next, big.NewInt(int64(len(rolls)+1))), big.NewInt(int64(alike+1)))
			if err := extend(append(rolls, faces.values[order[at]]), at, alike+1, next); err != nil {
				return err
			}
		}
		return nil
	}
	err = extend(starlark.Tuple{}, 0, 0, one)
	return m.finishListing(&l), err
}

// apply is a function of independent rolls.
func apply(c call) (*distribution, error) {
	if len(c.args) < 2 || len(c.kwargs) > 0 {
		return nil, c.errorf("give it a function and its distributions, as in apply(max, die(6), die(6))")
	}
	m, f, d := c.machine, c.args[0], &distribution{ways: 1}
	var parts []*distribution
	for _, arg := range c.args[1:] {
		part, err := c.distribution(arg)
		if err != nil {
			return nil, err
		}
		parts, d.ways = append(parts, part), d.ways*part.ways
	}
	d.list = func() (*listing, error) {
		ways := 1.0
		for _, part := range parts {
			if _, err := part.listed(); err != nil {
				return nil, err
			}
			ways *= part.ways
		}
		if err := checkWays(ways); err != nil {
			return nil, err
		}
		var l lister
		err := m.listApplied(&l, f, parts, nil, one)
		return m.finishListing(&l), err
	}
	d.draw = func(random *rand.Rand) (_ starlark.Value, err error) {
		rolls := make(starlark.Tuple, len(parts))
		for i, part := range parts {
			if rolls[i], err = part.sample(random); err != nil {
				return nil, err
			}
		}
		return m.callPure(f, rolls)
	}
	// What the function reads besides its arguments may be about to change, as the variable of a loop does.
	own, isOwn := f.(*starlark.Function)
	return c.compound(d, isOwn && (c.loading() || !isPlain(own)))
}

func (m *machine) listApplied(l *lister, f starlark.Value, parts []*distribution, rolls starlark.Tuple, weight *big.Int) (err error) {
	if len(parts) == 0 {
		outcome, err := m.callPure(f, slices.Clone(rolls))
		if err != nil {
			return err
		}
		return l.add(outcome, weight)
	}
	first := parts[0].listing
	for i := 0; err == nil && i < len(first.values); i++ {
		_, faceWeight := first.odds.Exact().At(i)
		err = m.listApplied(l, f, parts[1:], append(rolls, first.values[i]), new(big.Int).Mul(weight, faceWeight))
	}
	return err
}

// callPure calls a function that may not roll or choose. A list that it returns counts as a tuple.
func (m *machine) callPure(f starlark.Value, args starlark.Tuple) (starlark.Value, error) {
	guide := m.guide
	m.guide = nil
	outcome, err := starlark.Call(m.thread, f, args, nil)
	m.guide = guide
	if err != nil {
		return nil, err
	}
	if list, isList := outcome.(*starlark.List); isList {
		return starlark.Tuple(slices.Collect(list.Elements())), nil
	}
	return outcome, nil
}
