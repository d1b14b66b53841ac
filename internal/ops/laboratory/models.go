package laboratory

import (
	"context"
	"fmt"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/script"
	"github.com/ludoprobe/ludoprobe/lab"
)

type modelsInput struct {
	Model op.TextOrFile `json:"model" arg:"[MODEL]" script:"true"`
	tableInput
}

func (s shelf) modelsOp() op.Op {
	return op.Define(op.About{
		Name:    "models",
		Summary: "List the built-in models, or one model's parameters and metrics",
		Help:    "A model is a game that solve, run, compare, sweep, tune and matchup work on.\nTo write your own as a .star script, see docs/guides/tutorial.md.",
		Example: "ludoprobe models\nludoprobe models boarding\nludoprobe models examples/risk.star",
	}, modelsInput{}, s.listModels)
}

func (s shelf) listModels(ctx context.Context, env op.Env, in modelsInput) (list modelList, _ error) {
	models := s
	if list.detailed = in.Model.Given(); list.detailed {
		sub, err := s.open(ctx, env, samplingInput{modelInput: modelInput{Model: in.Model, tableInput: in.tableInput}}, "")
		if err != nil {
			return list, err
		}
		defer sub.close()
		models = shelf{sub.Model}
	}
	for _, model := range models {
		_, solvable := model.(lab.Solver)
		written, isScript := model.(*script.Model)
		listed := listedModel{model.Schema(), []listedParam{}, solvable, isScript && written.Decides()}
		for _, p := range listed.Schema.Params {
			_, whole := p.Default.(int)
			listed.Params = append(listed.Params, listedParam{p, whole})
		}
		list.Models = append(list.Models, listed)
	}
	return list, nil
}

type modelList struct {
	Models   []listedModel `json:"models"`
	detailed bool
}

type listedModel struct {
	lab.Schema
	Params   []listedParam `json:"params"`
	Solvable bool          `json:"solvable"`
	Decides  bool          `json:"decides,omitempty"` // and so must be solved before it can be sampled
}

type listedParam struct {
	lab.Param
	Whole bool `json:"whole"` // JSON's numbers cannot tell
}

func (l modelList) Text() string {
	if l.detailed {
		return l.Models[0].details()
	}
	table := render.NewTable("<Model", "<Can be", "<Is")
	for _, m := range l.Models {
		table.Add(m.Name, m.ways(), m.Summary)
	}
	return table.String() + "\nName one to see its parameters and metrics. A .star script is a model too.\n"
}

func (m listedModel) ways() string {
	if m.Solvable {
		return "solved or sampled"
	}
	return "sampled"
}

func (m listedModel) details() string {
	text := render.Paragraph(fmt.Sprintf("%s can be %s. %s", m.Name, m.ways(), m.Summary)) + "\n"
	if len(m.Params) > 0 {
		params := render.NewTable("<Parameter", "<Default", "<Takes", "<Is")
		for _, p := range m.Params {
			params.Add(p.Name, p.Default, strings.TrimSuffix(render.Wrap(p.Range(), 44), "\n"), p.Help)
		}
		text += params.String() + "\n"
	}
	metrics := render.NewTable("<Metric", "<Is")
	for _, metric := range m.Metrics {
		metrics.Add(metric.Name, metric.Help)
	}
	return text + metrics.String()
}
