package engine

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/play"
)

// maxMagnitude limits metrics and real parameters. A metric's cube must fit in a float64,
// because its confidence interval uses the skewness.
const maxMagnitude = 1e90

// scoresName is the argument of finish that may be a list, with a score for each player.
const scoresName = "scores"

// An ending is the result of finish: the end of a game, with the value of each metric.
type ending struct {
	opaque
	metrics []starlark.Tuple // (name, value) pairs
	scores  []float64        // nil unless the game has players
	line    int32            // of the call of finish
}

func (*ending) Type() string   { return "result of finish" }
func (*ending) String() string { return "finish(…)" }

// builtinFinish implements finish(metric = value, ...).
func builtinFinish(c builtinCall) (starlark.Value, error) {
	if len(c.args) > 0 || len(c.kwargs) == 0 {
		return nil, c.errorf("give each metric a name, as in finish(win = True)")
	}
	end := &ending{metrics: make([]starlark.Tuple, 0, len(c.kwargs)), line: c.thread.CallFrame(1).Pos.Line}
	for _, pair := range c.kwargs {
		var err error
		if _, isNumber := metricValue(pair[1]); isNumber {
			end.metrics = append(end.metrics, pair)
		} else if metricName(pair) == scoresName {
			end.scores, err = scoresOf(pair[1])
		} else {
			err = fmt.Errorf("%s is %s; a metric must be True, False or a number within ±1e90",
				metricName(pair), display(pair[1]))
		}
		if err != nil {
			return nil, c.errorf("%w", err)
		}
	}
	switch {
	case c.seats.count == 0 || len(end.scores) == c.seats.count:
		return end, nil
	case end.scores == nil:
		return nil, c.errorf("%w", errNoScores)
	}
	return nil, c.errorf("this has scores for %d, but %s; every finish must have the same number",
		len(end.scores), c.seats)
}

func scoresOf(value starlark.Value) ([]float64, error) {
	invalid := func() error {
		return fmt.Errorf("scores is %s; it must be a list with a number for each of 1 to %d players",
			display(value), maxPlayers)
	}
	list, isList := value.(starlark.Indexable)
	if !isList || list.Len() == 0 || list.Len() > maxPlayers {
		return nil, invalid()
	}
	scores := make([]float64, list.Len())
	for player := range scores {
		var isNumber bool
		if scores[player], isNumber = metricValue(list.Index(player)); !isNumber {
			return nil, invalid()
		}
	}
	return scores, nil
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

// appendMetrics appends an ending's metrics to a row: each player's score, each player's win, and the script's own.
func (g *Game) appendMetrics(row []float64, e *ending) ([]float64, error) {
	row = append(row, e.scores...)
	for player := range e.scores {
		row = append(row, play.WinShare(e.scores, player))
	}
	return g.appendOwnMetrics(row, e)
}

// appendOwnMetrics appends the metrics of the schema, in its order.
func (g *Game) appendOwnMetrics(row []float64, e *ending) ([]float64, error) {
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
