package engine

import (
	"fmt"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/script/solver"
)

// mostRemembered bounds what a machine remembers, roughly in outcomes.
const mostRemembered = 1_000_000

func (m *machine) forget() {
	m.remembered, m.odds, m.held = map[string]*distribution{}, map[string]*solver.Odds{}, 0
}

// remembering makes a function give the same distribution again for the same arguments.
func remembering(build func(call) (*distribution, error)) func(call) (starlark.Value, error) {
	return func(c call) (starlark.Value, error) { return c.remember(build) }
}

func (c call) remember(build func(call) (*distribution, error)) (*distribution, error) {
	if c.held > mostRemembered {
		c.forget()
	}
	// At the top level, the globals that a function reads may yet change.
	var keyed bool
	if c.key, keyed = appendArguments(append(c.key[:0], c.name...), c.args); !keyed || len(c.kwargs) > 0 || c.loading() {
		return build(c)
	}
	if d := c.remembered[string(c.key)]; d != nil {
		return d, nil
	}
	key := string(c.key)
	d, err := build(c)
	if err == nil {
		c.remembered[key], c.held = d, c.held+10+len(key)/50
	}
	return d, err
}

// appendArguments is like appendKey, but also takes what the makers of distributions do.
func appendArguments(key []byte, args []starlark.Value) (_ []byte, ok bool) {
	for _, arg := range args {
		var err error
		switch key = append(key, ' '); arg := arg.(type) {
		case *distribution:
			key = strconv.AppendInt(append(key, '#'), int64(arg.serial), 10)
		case *starlark.Function:
			if !isPlain(arg) {
				return key, false
			}
			key = fmt.Append(key, "def", arg.Position().Line, arg.Position().Col)
		case *starlark.Builtin:
			if arg.Receiver() != nil {
				return key, false
			}
			key = append(key, arg.Name()...)
		case *starlark.List:
			key, err = appendKey(append(key, '['), starlark.Tuple(slices.Collect(arg.Elements())))
		case *starlark.Dict:
			key = append(key, '{')
			for _, item := range arg.Items() {
				if key, err = appendKey(key, item); err != nil {
					break
				}
			}
		default:
			key, err = appendKey(key, arg)
		}
		if err != nil {
			return key, false
		}
	}
	return key, true
}

// isPlain reports whether a function's place in the script says all that it does.
func isPlain(f *starlark.Function) bool {
	for i := range f.NumParams() {
		if f.ParamDefault(i) != nil {
			return false
		}
	}
	return f.NumFreeVars() == 0
}
