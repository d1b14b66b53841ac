package engine

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// readSchema takes the metrics' names from the text of the calls to finish, since no trial need ever reach one.
func (g *Game) readSchema(file *syntax.File, m *machine) error {
	name := filepath.Base(g.source.Name)
	g.schema = lab.Schema{Name: strings.TrimSuffix(name, filepath.Ext(name)), Summary: summaryOf(g.source.Text), Params: []lab.Param{}}
	for _, p := range m.params {
		g.schema.Params = append(g.schema.Params, p.Param)
	}

	computed, mentions, finishes := false, 0, 0
	syntax.Walk(file, func(node syntax.Node) bool {
		g.decides = g.decides || isBuiltin(node, "choose")
		mentions += zeroOrOne(isBuiltin(node, "finish"))
		if call, isCall := node.(*syntax.CallExpr); isCall && isBuiltin(call.Fn, "finish") {
			finishes++
			for _, arg := range call.Args {
				if named, isNamed := arg.(*syntax.BinaryExpr); isNamed && named.Op == syntax.EQ {
					g.addMetric(named.X.(*syntax.Ident).Name)
				} else {
					computed = true
				}
			}
		}
		return true
	})
	if computed || mentions > finishes || finishes > 0 && g.schema.Metrics == nil {
		if err := g.probe(m); err != nil {
			return err
		}
	}
	if g.schema.Metrics == nil {
		return fault.Atf(g.source.Name, 0, "the game is endless, as nothing reaches a finish; end it with a line such as return finish(win = True)")
	}
	return nil
}

func (g *Game) addMetric(name string) {
	if metric := (lab.Metric{Name: name}); !slices.Contains(g.schema.Metrics, metric) {
		g.schema.Metrics = append(g.schema.Metrics, metric)
	}
}

// probe plays one game at random, to see the names of metrics that the script works out as it goes.
func (g *Game) probe(m *machine) error {
	defaults, _ := g.schema.Values()
	m.setParams(defaults)
	end, err := (&sampler{machine: m}).play(0)
	if err != nil {
		return err
	}
	for _, pair := range end.metrics {
		if name := label(pair[0]); name != string(pair[0].(starlark.String)) {
			return g.faultAt(end.line, errors.New("a metric's name must be short and printable"))
		}
		g.addMetric(label(pair[0]))
	}
	return nil
}

// summaryOf returns the script's first line, if that is a comment.
func summaryOf(text string) string {
	first := text[:strings.IndexAny(text+"\n", "\r\n")]
	if comment, is := strings.CutPrefix(first, "#"); is {
		return Printable(strings.TrimSpace(comment))
	}
	return ""
}
