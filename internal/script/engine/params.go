package engine

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A param is what integer, number and choice return.
type param struct {
	opaque
	lab.Param
	options []starlark.Value // of a choice, which need not be text
}

func (*param) Type() string   { return "parameter" }
func (*param) String() string { return "parameter(…)" }

// value turns a value from the laboratory into the script's own.
func (p *param) value(given any) starlark.Value {
	if text, isChoice := given.(string); isChoice {
		return p.options[slices.Index(p.Options, text)]
	}
	return valueOf(given)
}

func integerParam(c call) (starlark.Value, error) {
	var usual, low, high int32
	var help string
	if err := c.unpack("default", &usual, "low", &low, "high", &high, "help?", &help); err != nil {
		return nil, err
	}
	return c.bounded(lab.Integer("", help, int(usual), int(low), int(high)), float64(usual))
}

func numberParam(c call) (starlark.Value, error) {
	var given [3]starlark.Value
	var help string
	if err := c.unpack("default", &given[0], "low", &given[1], "high", &given[2], "help?", &help); err != nil {
		return nil, err
	}
	var x [3]float64
	for i, value := range given {
		var ok bool
		if x[i], ok = starlark.AsFloat(value); !ok || math.IsNaN(x[i]) || math.Abs(x[i]) > largestMetric {
			return nil, c.errorf("got %s, and needs a number", show(value))
		}
	}
	return c.bounded(lab.Number("", help, x[0], x[1], x[2]), x[0])
}

func (c call) bounded(p lab.Param, usual float64) (starlark.Value, error) {
	if usual < p.Low || usual > p.High {
		return nil, c.errorf("the default %v is not %s; the order is default, lowest, highest", p.Default, p.Range())
	}
	p.Help = Printable(p.Help)
	return &param{Param: p}, nil
}

func choiceParam(c call) (starlark.Value, error) {
	var usual starlark.Value
	var options starlark.Iterable
	var help string
	if err := c.unpack("default", &usual, "options", &options, "help?", &help); err != nil {
		return nil, err
	}
	p := &param{Param: lab.Choice("", Printable(help), label(usual))}
	for option := range starlark.Elements(options) {
		if slices.Contains(p.Options, label(option)) {
			return nil, c.errorf("%s is an option twice", show(option))
		}
		option.Freeze()
		p.Options, p.options = append(p.Options, label(option)), append(p.options, option)
	}
	if !slices.Contains(p.Options, label(usual)) {
		return nil, c.errorf("the default %s is not among the options", show(usual))
	}
	return p, nil
}

// label is an option as a user would type it.
func label(option starlark.Value) string {
	if text, isText := option.(starlark.String); isText {
		return Printable(string(text))
	}
	return show(option)
}

// readParams reads the script's global of that name, which may be nil.
func readParams(global starlark.Value) (params []*param, err error) {
	if global == nil {
		return nil, nil
	}
	const usage = `write it as params = {"name": integer(default, low, high)}, or with number or choice`
	dict, isDict := global.(*starlark.Dict)
	if !isDict {
		return nil, fault.Newf("params is a %s; %s", global.Type(), usage)
	}
	for key, value := range dict.Entries() {
		name, isName := key.(starlark.String)
		p, isParam := value.(*param)
		if !isName || !isParam || !isIdentifier(string(name)) {
			return nil, fault.Newf("params has %s: %s; %s", show(key), show(value), usage)
		}
		named := *p
		named.Name = string(name)
		params = append(params, &named)
	}
	return params, nil
}

func isIdentifier(name string) bool {
	parsed, _ := dialect.ParseExpr("", name, 0)
	identifier, is := parsed.(*syntax.Ident)
	return is && identifier.Name == name
}
