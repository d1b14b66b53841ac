package engine

import (
	"fmt"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/script/solver"
)

// maxCacheSize is the size, roughly in outcomes, above which an interpreter clears its cache of distributions.
// The largest entry does not count, or a script would have to rebuild it in every step.
const maxCacheSize = 1_000_000

func (in *interpreter) clearCache() {
	in.distributions = map[string]*distribution{}
	in.oddsByWeights = map[string]*solver.Odds{}
	in.cacheSize = 0
	in.largestCached = 0
}

func (in *interpreter) addToCache(size int) {
	in.cacheSize += size
	in.largestCached = max(in.largestCached, size)
}

// memoize wraps a builtin that makes a distribution, so that equal arguments give the same distribution again.
func memoize(build func(builtinCall) (*distribution, error)) builtin {
	return func(c builtinCall) (starlark.Value, error) { return c.cachedDistribution(build) }
}

func (c builtinCall) cachedDistribution(build func(builtinCall) (*distribution, error)) (*distribution, error) {
	if c.cacheSize-c.largestCached > maxCacheSize {
		c.clearCache()
	}
	var hasKey bool
	c.keyBuffer = append(c.keyBuffer[:0], c.name...)
	c.keyBuffer, hasKey = appendArgumentsKey(c.keyBuffer, c.args)
	// Nothing is cached at the top level, where the globals that a function reads can still change.
	if !hasKey || len(c.kwargs) > 0 || c.atTopLevel() {
		return build(c)
	}
	if d := c.distributions[string(c.keyBuffer)]; d != nil {
		return d, nil
	}
	key := string(c.keyBuffer) // build may reuse the buffer
	steps := c.thread.Steps
	d, err := build(c)
	c.thread.Steps = steps // see listOutcomes
	if err == nil {
		c.distributions[key] = d
		c.cacheSize += 10 + len(key)/50 // the entry's own memory, in outcomes
	}
	return d, err
}

// appendArgumentsKey is like appendKey, but also accepts distributions, functions, ranges, lists and dicts.
// It reports false if some argument has no key.
func appendArgumentsKey(key []byte, args []starlark.Value) (_ []byte, ok bool) {
	for _, arg := range args {
		key = append(key, ' ')
		var err error
		switch arg := arg.(type) {
		case *distribution:
			key = strconv.AppendInt(append(key, '#'), int64(arg.id), 10)
		case *starlark.Function:
			if capturesValues(arg) {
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
				key, err = appendKey(key, item)
				if err != nil {
					break
				}
			}
		default:
			if arg.Type() == "range" {
				key = append(key, arg.String()...)
			} else {
				key, err = appendKey(key, arg)
			}
		}
		if err != nil {
			return key, false
		}
	}
	return key, true
}

// capturesValues reports whether a function has free variables or default arguments.
// If it has neither, its position in the script is enough to identify it.
func capturesValues(f *starlark.Function) bool {
	for i := range f.NumParams() {
		if f.ParamDefault(i) != nil {
			return true
		}
	}
	return f.NumFreeVars() > 0
}
