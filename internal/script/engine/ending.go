package engine

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
)

// An ending is what finish returns: each metric's value.
type ending struct {
	opaque
	metrics []starlark.Tuple // names and values
	line    int32
}

func (*ending) Type() string   { return "result of finish" }
func (*ending) String() string { return "finish(…)" }

func finish(c call) (starlark.Value, error) {
	if len(c.args) > 0 || len(c.kwargs) == 0 {
		return nil, c.errorf("give each metric a name, as in finish(win = True)")
	}
	for _, pair := range c.kwargs {
		if _, ok := metricValue(pair[1]); !ok {
			return nil, c.errorf("%s is %s; a metric must be a number within ±1e90, True or False", pair[0].(starlark.String).GoString(), show(pair[1]))
		}
	}
	return &ending{metrics: slices.Clone(c.kwargs), line: c.thread.CallFrame(1).Pos.Line}, nil
}

func metricValue(value starlark.Value) (x float64, ok bool) {
	if yes, isBool := value.(starlark.Bool); isBool {
		return float64(zeroOrOne(bool(yes))), true
	}
	x, ok = starlark.AsFloat(value)
	if x == 0 {
		return 0, ok // and never −0
	}
	return x, ok && math.Abs(x) <= largestMetric
}

// largestMetric leaves room to cube a metric, as its interval does.
const largestMetric = 1e90

// appendMetrics adds an ending's metrics to a row, in the schema's order.
func (g *Game) appendMetrics(row []float64, e *ending) ([]float64, error) {
	for _, metric := range g.schema.Metrics {
		i := slices.IndexFunc(e.metrics, func(pair starlark.Tuple) bool { return string(pair[0].(starlark.String)) == metric.Name })
		if i < 0 {
			return nil, g.faultAt(e.line, fmt.Errorf("this finish has no %s; every finish must give the same metrics", metric.Name))
		}
		x, _ := metricValue(e.metrics[i][1])
		row = append(row, x)
	}
	if len(e.metrics) > len(g.schema.Metrics) {
		return nil, g.faultAt(e.line, errors.New("this finish has more metrics than another; every finish must give the same"))
	}
	return row, nil
}
