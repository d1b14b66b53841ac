package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	starlarkmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"
)

// A call is a script's use of one of our functions.
type call struct {
	*machine
	name   string
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

func (c call) unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.name, c.args, c.kwargs, pairs...)
}

func (c call) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", c.name, fmt.Errorf(format, args...))
}

func functions() map[string]func(call) (starlark.Value, error) {
	return map[string]func(call) (starlark.Value, error){
		"integer": integerParam, "number": numberParam, "choice": choiceParam,
		"die": remembering(die), "dice": remembering(notation), "chance": remembering(chance),
		"pool": remembering(pool), "apply": remembering(apply), "deck": newDeck,
		"roll": roll, "draw": draw, "choose": choose, "finish": finish, "sum": sum,
	}
}

func predeclaredNames() []string {
	return append(slices.Sorted(maps.Keys(functions())), "struct", "tables", "math")
}

func isPredeclared(name string) bool { return slices.Contains(predeclaredNames(), name) }

func (m *machine) predeclared() starlark.StringDict {
	names := starlark.StringDict{
		"struct": starlark.NewBuiltin("struct", starlarkstruct.Make), "tables": newTables(m.game.source.Tables), "math": starlarkmath.Module,
	}
	for name, function := range functions() {
		names[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			return function(call{m, name, args, kwargs})
		})
	}
	return names
}

// An opaque value is one that a script can only pass around.
type opaque struct{}

func (opaque) Freeze()               {}
func (opaque) Truth() starlark.Bool  { return true }
func (opaque) Hash() (uint32, error) { return 0, errors.New("this cannot be a key") }

// Starlark has no sum, and every pool of dice wants one.
func sum(c call) (total starlark.Value, err error) {
	var items starlark.Iterable
	total = starlark.MakeInt(0)
	if err := c.unpack("items", &items, "start?", &total); err != nil {
		return nil, err
	}
	for item := range starlark.Elements(items) {
		if yes, isBool := item.(starlark.Bool); isBool {
			item = starlark.MakeInt(zeroOrOne(bool(yes)))
		}
		if total, err = starlark.Binary(syntax.PLUS, total, item); err != nil {
			return nil, c.errorf("%w", err)
		}
	}
	return total, nil
}

func zeroOrOne(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
