package laboratory

import (
	"context"
	"errors"
	"fmt"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/fault/remoteerr"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/script/engine"
	"github.com/ludoprobe/ludoprobe/lab"
)

// trace plays one of run's trials alone. A built-in model gives only its metrics.
func (s *subject) trace(ctx context.Context, env op.Env, trial int) (_ *traced, err error) {
	if trial < 0 {
		return nil, fault.Newf("trial is %d; the first is 0", trial)
	}
	if env.Format != "" {
		return nil, fault.Newf("a trace cannot be saved with --out; use --json")
	}
	r := &traced{heading: s.heading(), Seed: s.Seed, Trial: trial, Metrics: map[string]float64{}}
	metrics := make([]float64, len(s.schema.Metrics))
	var play lab.Trial
	if s.script != nil {
		metrics, r.Events, err = s.script.Trace(ctx, s.Values, s.Seed.Trial(trial))
	} else if play, err = s.Model.Bind(s.Values); err == nil {
		err = play(ctx, s.Seed.Trial(trial), metrics)
	}
	if _, inTrial := errors.AsType[*remoteerr.TrialError](err); inTrial {
		r.Fault, r.failure = err.Error(), err
		return r, nil
	}
	for i, x := range metrics {
		r.Metrics[s.schema.Metrics[i].Name] = x
	}
	return r, err
}

type traced struct {
	heading
	Seed    lab.Seed           `json:"seed"`
	Trial   int                `json:"trial"`
	Events  []engine.Event     `json:"events,omitempty"`
	Metrics map[string]float64 `json:"metrics"`
	Fault   string             `json:"fault,omitempty"` // that ended it

	failure error
}

func (r *traced) Failure() error { return r.failure }

// nameTrial adds, to a fault that came up in one of a run's trials, how to watch that one.
func nameTrial(err error, master lab.Seed) error {
	failed, inTrial := errors.AsType[*remoteerr.TrialError](err)
	if !inTrial {
		return err
	}
	trial := 0
	for master.Trial(trial) != failed.Seed {
		trial++
	}
	return errors.Join(err, fault.Newf("To see the steps that led to this, add %s", fault.Input("trial").With(trial)))
}

func (r *traced) Text() string {
	text := render.Paragraph(fmt.Sprintf("%s: trial %d of seed %d", r.title(), r.Trial, r.Seed)) + "\n"
	if r.Events != nil {
		table := render.NewTable("Step", "Line", "<What", "<Value")
		for _, e := range r.Events {
			if e.Line == 0 {
				table.Add(e.Step, "", e.What, e.Value)
			} else {
				table.Add(e.Step, e.Line, "  "+e.What, e.Value)
			}
		}
		text += table.String() + "\n"
	}
	for _, metric := range r.schema.Metrics {
		if x, reached := r.Metrics[metric.Name]; reached {
			text += metric.Name + " = " + plain(x) + "\n"
		}
	}
	return text
}
