package engine

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// readSchema sets the game's schema and traits.
// Where possible it reads the metrics' names from the source, because a trial might never reach a finish.
func (g *Game) readSchema(file *syntax.File, in *interpreter) error {
	g.metricLines = map[string]int32{}
	fileName := filepath.Base(g.source.Name)
	g.schema = lab.Schema{
		Name:    strings.TrimSuffix(fileName, filepath.Ext(fileName)),
		Summary: summaryOf(g.source.Text),
		Params:  []lab.Param{},
	}
	for _, p := range in.params {
		g.schema.Params = append(g.schema.Params, p.Param)
	}

	namesPlayers, err := g.readTraits(file)
	if err != nil {
		return err
	}
	g.traits.HasRedeal = in.optionalFunction("redeal") != nil
	g.traits.Bots = slices.Sorted(maps.Keys(in.ownBots()))

	var finishReferences, finishCalls int
	hasComputedNames := false // as in finish(**metrics)
	syntax.Walk(file, func(node syntax.Node) bool {
		switch {
		case isBuiltin(node, "finish"):
			finishReferences++
		case callsBuiltin(node, "finish"):
			finishCalls++
			for _, arg := range node.(*syntax.CallExpr).Args {
				if keyword := keywordOf(arg); keyword != "" {
					g.addMetric(keyword, syntax.Start(arg).Line)
				} else {
					hasComputedNames = true
				}
			}
		}
		return true
	})

	isAliased := finishReferences > finishCalls // as in end = finish
	hasNoNames := finishCalls > 0 && g.schema.Metrics == nil
	if hasComputedNames || isAliased || hasNoNames {
		if err := g.findMetricsByPlaying(in); err != nil {
			return err
		}
	}
	if g.schema.Metrics == nil {
		return fault.Atf(g.source.Name, 0,
			"the script never calls finish, so the game cannot end; add a line such as return finish(win = True)")
	}
	return g.findScores(in, namesPlayers)
}

func (g *Game) addMetric(name string, line int32) {
	metric := lab.Metric{Name: name}
	if !slices.Contains(g.schema.Metrics, metric) {
		g.schema.Metrics = append(g.schema.Metrics, metric)
		g.metricLines[name] = line
	}
}

// findMetricsByPlaying plays one random game with the default parameters, and adds the metrics of its ending.
func (g *Game) findMetricsByPlaying(in *interpreter) error {
	defaults, _ := g.schema.Values()
	in.setParams(defaults)
	s := &sampler{interpreter: in}
	end, err := s.play(0, maxTrialSteps)
	if err != nil {
		return err
	}
	if end.scores != nil {
		g.addMetric(scoresName, end.line)
	}
	for _, pair := range end.metrics {
		name := metricName(pair)
		if name != Printable(name) {
			return g.errorAt(end.line, errors.New("a metric's name must be short and printable"))
		}
		g.addMetric(name, end.line)
	}
	return nil
}

// summaryOf returns the comment on the script's first line, or "" if there is none.
func summaryOf(text string) string {
	firstLine := text[:strings.IndexAny(text+"\n", "\r\n")]
	if comment, ok := strings.CutPrefix(firstLine, "#"); ok {
		return Printable(strings.TrimSpace(comment))
	}
	return ""
}
