package laboratory

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/script"
	"github.com/ludoprobe/ludoprobe/lab"
)

const usualRuns = 10_000

// modelInput is the inputs that every operation has.
type modelInput struct {
	Model op.TextOrFile `json:"model" arg:"MODEL" script:"true"`
	Set   []string      `json:"set" help:"give a parameter a VALUE, as name=value; repeatable"`
	tableInput
}

type tableInput struct {
	Table    op.NamedFiles `json:"table" help:"give a script a TABLE, as name=file.xlsx or .csv; repeatable"`
	Encoding string        `json:"encoding" help:"read text tables as this character SET, such as windows-1250 (default: UTF-8)"`
}

// samplingInput is the further inputs of those that may sample.
type samplingInput struct {
	modelInput
	Seed lab.Seed `json:"seed" help:"sample from this NUMBER"`
}

var usualSampling = samplingInput{Seed: 1}

// A subject is a model that is open for study. Close it after use.
type subject struct {
	lab.Study
	schema lab.Schema
	script *script.Model // nil if it is built in
}

// open finds or loads a model. Its progress is shown as the named task.
func (s shelf) open(ctx context.Context, env op.Env, in samplingInput, task string) (_ *subject, err error) {
	sub := &subject{Study: lab.Study{Seed: in.Seed, Executor: env.Executor, Progress: func(done, total int) { env.Progress(task, done, total) }}}
	if in.Model.File.Given() {
		sub.script, err = script.Open(ctx, env, in.Model.File, in.Table, in.Encoding)
		sub.Model = sub.script
	} else if sub.Model, err = s.find(in.Model.Text); err == nil && in.Table != nil {
		err = fault.Newf("only a script takes a table")
	}
	if err != nil {
		return nil, err
	}
	sub.schema = sub.Model.Schema()
	if sub.Values, err = sub.schema.Values(in.Set...); err == nil {
		sub.Recipe, err = sub.recipe()
	}
	if err != nil {
		sub.close()
		return nil, err
	}
	return sub, nil
}

func (s shelf) find(name string) (lab.Model, error) {
	var names []string
	for _, model := range s {
		names = append(names, model.Schema().Name)
		if strings.EqualFold(model.Schema().Name, name) {
			return model, nil
		}
	}
	return nil, fault.Unknown("model", name, append(names, "a .star file"))
}

func (s *subject) close() {
	if s.script != nil {
		s.script.Close()
	}
}

// metric returns the index of the named metric, or of the first if none is named.
func (s *subject) metric(name string) (int, error) {
	if name == "" {
		return 0, nil
	}
	return s.schema.Metric(name)
}

// runs returns the number that the user gave, or else so many times the model's usual runs.
func (s *subject) runs(given *int, times int) int {
	if given != nil {
		return *given
	}
	return times * cmp.Or(s.schema.Runs, usualRuns)
}

// A heading is what every result starts with.
type heading struct {
	Model  string     `json:"model"`
	Params lab.Values `json:"params"`

	schema lab.Schema
}

func (s *subject) heading() heading { return heading{s.schema.Name, s.Values, s.schema} }

// title names the model and its values, but for those that are varied.
func (h heading) title(varied ...string) string {
	var settings []string
	for _, p := range h.schema.Params {
		if !slices.Contains(varied, p.Name) {
			settings = append(settings, fmt.Sprint(p.Name, "=", h.Params[p.Name]))
		}
	}
	if settings == nil {
		return h.Model
	}
	return h.Model + " with " + strings.Join(settings, " ")
}
