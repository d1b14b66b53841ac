package engine

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// maxMagnitude limits metrics and real parameters. A metric's cube must fit in a float64,
// because its confidence interval uses the skewness.
const maxMagnitude = 1e90

// An ending is the result of finish: the end of a game, with the value of each metric.
type ending struct {
	opaque
	metrics []starlark.Tuple // (name, value) pairs
	line    int32            // of the call of finish
}

func (*ending) Type() string   { return "result of finish" }
func (*ending) String() string { return "finish(…)" }

// builtinFinish implements finish(metric = value, ...).
func builtinFinish(c builtinCall) (starlark.Value, error) {
	if len(c.args) > 0 || len(c.kwargs) == 0 {
		return nil, c.errorf("give each metric a name, as in finish(win = True)")
	}
	for _, pair := range c.kwargs {
		if _, ok := metricValue(pair[1]); !ok {
			return nil, c.errorf("%s is %s; a metric must be True, False or a number within ±1e90",
				metricName(pair), display(pair[1]))
		}
	}
	return &ending{metrics: slices.Clone(c.kwargs), line: c.thread.CallFrame(1).Pos.Line}, nil
}

func metricName(pair starlark.Tuple) string { return string(pair[0].(starlark.String)) }

func metricValue(value starlark.Value) (x float64, ok bool) {
	if b, isBool := value.(starlark.Bool); isBool {
		return float64(boolToInt(bool(b))), true
	}
	x, ok = starlark.AsFloat(value)
	if x == 0 {
		return 0, ok // turns −0 into 0
	}
	return x, ok && math.Abs(x) <= maxMagnitude
}

// describeMissingMetric says where a metric that an ending lacks comes from, and which name may be misspelt.
func (g *Game) describeMissingMetric(name string, e *ending) (text string) {
	if line := g.metricLines[name]; line > 0 {
		text = fmt.Sprintf(", which the finish on line %d has", line)
	}
	var names []string
	for _, pair := range e.metrics {
		names = append(names, metricName(pair))
	}
	if nearest := fault.Nearest(name, names); nearest != "" {
		text += fmt.Sprintf(" (are %s and %s meant to be the same?)", name, nearest)
	}
	return text
}

// appendMetrics appends an ending's metrics to a row, in the schema's order.
func (g *Game) appendMetrics(row []float64, e *ending) ([]float64, error) {
	const rule = "every finish must give the same metrics"
	for _, metric := range g.schema.Metrics {
		i := slices.IndexFunc(e.metrics, func(pair starlark.Tuple) bool { return metricName(pair) == metric.Name })
		if i < 0 {
			return nil, g.errorAt(e.line, fmt.Errorf("this finish has no %s%s; %s",
				metric.Name, g.describeMissingMetric(metric.Name, e), rule))
		}
		x, _ := metricValue(e.metrics[i][1])
		row = append(row, x)
	}
	if len(e.metrics) > len(g.schema.Metrics) {
		return nil, g.errorAt(e.line, errors.New("this finish has more metrics than another; "+rule))
	}
	return row, nil
}
