package engine

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"
)

var errNoGuide = errors.New("this belongs in start or step, and not at the top level or in a function given to apply")

func roll(c call) (starlark.Value, error) {
	if len(c.args) != 1 || len(c.kwargs) > 0 {
		return nil, c.errorf("give it one distribution, as in roll(die(6))")
	}
	d, err := c.distribution(c.args[0])
	if err != nil {
		return nil, err
	}
	return c.roll(d)
}

func (c call) roll(d *distribution) (starlark.Value, error) {
	if c.guide == nil {
		return nil, c.errorf("%w", errNoGuide)
	}
	return c.guide.roll(d)
}

func choose(c call) (starlark.Value, error) {
	// Unpacked by hand, as a solver comes here millions of times.
	var among starlark.Iterable
	var aim, metric starlark.String
	if len(c.args) == 1 && len(c.kwargs) == 1 {
		among, _ = c.args[0].(starlark.Iterable)
		aim, _ = c.kwargs[0][0].(starlark.String)
		metric, _ = c.kwargs[0][1].(starlark.String)
	}
	if among == nil || metric == "" || aim != "maximize" && aim != "minimize" {
		return nil, c.errorf(`give it a list of options, and one metric to maximize or minimize, as in choose(["a", "b"], maximize = "win")`)
	}
	if c.guide == nil {
		return nil, c.errorf("%w", errNoGuide)
	}
	options, isTuple := among.(starlark.Tuple)
	if !isTuple {
		options = slices.AppendSeq(make(starlark.Tuple, 0, max(starlark.Len(among), 0)), starlark.Elements(among))
	}
	if len(options) == 0 {
		return nil, c.errorf("there are no options")
	}
	if len(options) == 1 {
		return options[0], nil
	}
	picked, err := c.guide.choose(options, string(metric), aim == "maximize")
	if err != nil {
		return nil, c.errorf("%w", err)
	}
	return options[picked], nil
}
