package laboratory

import (
	"context"
	"fmt"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

type modelsInput struct {
	Model op.TextOrFile `json:"model" arg:"[MODEL]" script:"true"`
	tableInput
}

func (reg modelRegistry) modelsOp() op.Op {
	return op.Define(op.About{
		Name:    "models",
		Summary: "List the built-in models, or one model's parameters and metrics",
		Help: "A model is a game that solve, run, compare, sweep, tune and matchup work on.\n" +
			"To write your own as a .star script, see docs/guides/tutorial.md.",
		Example: "ludoprobe models\nludoprobe models boarding\nludoprobe models examples/risk.star",
	}, modelsInput{}, reg.listModels)
}

func (reg modelRegistry) listModels(ctx context.Context, env op.Env, in modelsInput) (modelList, error) {
	if !in.Model.Given() {
		var list modelList
		for _, model := range reg {
			list.Models = append(list.Models, describeModel(model))
		}
		return list, nil
	}
	model, err := reg.open(ctx, env, samplingInput{modelInput: modelInput{Model: in.Model, tableInput: in.tableInput}}, "")
	if err != nil {
		return modelList{}, err
	}
	defer model.close()
	listed := describeModel(model.Model)
	listed.Decides = model.hasDecisions()
	return modelList{Models: []listedModel{listed}, detailed: true}, nil
}

func describeModel(model lab.Model) listedModel {
	_, solvable := model.(lab.Solver)
	listed := listedModel{Schema: model.Schema(), Params: []listedParam{}, Solvable: solvable}
	for _, p := range listed.Schema.Params {
		_, whole := p.Default.(int)
		listed.Params = append(listed.Params, listedParam{Param: p, Whole: whole})
	}
	return listed
}

type modelList struct {
	Models   []listedModel `json:"models"`
	detailed bool
}

type listedModel struct {
	lab.Schema
	Params   []listedParam `json:"params"`
	Solvable bool          `json:"solvable"`
	Decides  bool          `json:"decides,omitempty"` // it uses choose, so sampling it needs a solution
}

type listedParam struct {
	lab.Param
	Whole bool `json:"whole"` // it takes only integers, which JSON does not distinguish
}

func (l modelList) Text() string {
	if l.detailed {
		return l.Models[0].details()
	}
	table := render.NewTable("<Model", "<Can be", "<Description")
	for _, m := range l.Models {
		table.Add(m.Name, m.methods(), m.Summary)
	}
	return table.String() + "\nGive the name of a model or a .star script to see its parameters and metrics.\n"
}

func (m listedModel) methods() string {
	if m.Solvable {
		return "solved or sampled"
	}
	return "sampled"
}

func (m listedModel) details() string {
	text := render.Paragraph(fmt.Sprintf("%s can be %s. %s", m.Name, m.methods(), m.Summary)) + "\n"
	if len(m.Params) > 0 {
		params := render.NewTable("<Parameter", "<Default", "<Values", "<Description")
		for _, p := range m.Params {
			params.Add(p.Name, p.Default, strings.TrimSuffix(render.Wrap(p.Range(), 44), "\n"), p.Help)
		}
		text += params.String() + "\n"
	}
	metrics := render.NewTable("<Metric", "<Description")
	for _, metric := range m.Metrics {
		metrics.Add(metric.Name, metric.Help)
	}
	return text + metrics.String()
}
