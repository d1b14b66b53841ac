package laboratory

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/render/distribution"
	"github.com/ludoprobe/ludoprobe/internal/script/engine"
	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	// roughBound is how far off a chance may be that was worked out in floating point.
	roughBound = 1e-9
	// How much of a policy is given without --policy.
	policyRowsKept, policyRowsShown = 1000, 20
)

type solveInput struct {
	modelInput
	Metric string `json:"metric" help:"show and draw only this METRIC"`
	Policy bool   `json:"policy" help:"give every decision of best play, and save those as the table"`
}

func (s shelf) solveOp() op.Op {
	return op.Define(op.About{
		Name:    "solve",
		Summary: "Work out a model's exact odds, and its best play",
		Help:    modelHelp + "\nWhere fractions would cost too much, chances are worked out to within 1e-9.",
		Example: `ludoprobe solve examples/craps.star
ludoprobe solve examples/risk.star --set attackers=30 --set defenders=30 --metric survivors --out risk.svg
ludoprobe solve examples/pig.star --set goal=20 --policy --out policy.csv`,
		Parallel: true,
		Output:   op.Output{Help: "save a table or a chart in a FILE: .csv, .xlsx, .svg or .png", Formats: tableAndChartFormats},
	}, solveInput{}, s.solve)
}

func (s shelf) solve(ctx context.Context, env op.Env, in solveInput) (*solved, error) {
	sub, err := s.open(ctx, env, samplingInput{modelInput: in.modelInput}, "")
	if err != nil {
		return nil, err
	}
	defer sub.close()
	shown, err := sub.shownMetrics(in.Metric)
	if err != nil {
		return nil, err
	}
	if in.Policy && (sub.script == nil || !sub.script.Decides()) {
		return nil, fault.Newf("%s has no choose, and so no policy", sub.schema.Name)
	}
	analysis, err := sub.analyse(ctx, in.Policy)
	if errors.Is(err, lab.ErrTooLarge) && (sub.script == nil || !sub.script.Decides()) {
		err = errors.Join(err, fault.Newf(`If the game does end, "ludoprobe run" can sample it instead.`))
	}
	if err != nil {
		return nil, err
	}
	if analysis.HasNoneState && analysis.NeverEnds.Chance > 0 {
		env.Warn("the game comes to the state None; is a return missing?")
	}

	r := &solved{
		heading: sub.heading(), Metrics: map[string]distribution.Summary{}, States: analysis.States,
		NeverEnds: analysis.NeverEnds.Chance, NeverEndsFraction: distribution.Fraction{Rat: analysis.NeverEnds.Exact},
		Decisions: analysis.Decisions, Policy: analysis.Policy, objective: analysis.Objective, shown: shown, wholePolicy: in.Policy,
	}
	for i, outcomes := range analysis.Metrics {
		r.Metrics[sub.schema.Metrics[i].Name] = distribution.Of(outcomes)
		if len(outcomes) > 0 && outcomes[0].Exact == nil {
			r.Bound = roughBound
		}
	}
	return r, nil
}

func (s *subject) analyse(ctx context.Context, wholePolicy bool) (engine.Analysis, error) {
	if s.script != nil && wholePolicy {
		return s.script.Analyse(ctx, s.Values, math.MaxInt)
	} else if s.script != nil {
		return s.script.Analyse(ctx, s.Values, policyRowsKept)
	}
	solver, solvable := s.Model.(lab.Solver)
	if !solvable {
		return engine.Analysis{}, fault.Newf(`%s cannot be solved; "ludoprobe run %[1]s" samples it`, s.schema.Name)
	}
	solution, err := solver.Solve(ctx, s.Values)
	if err != nil {
		return engine.Analysis{}, err
	}
	return engine.Analysis{Solution: *solution}, nil
}

type solved struct {
	heading
	Metrics           map[string]distribution.Summary `json:"metrics"`
	NeverEnds         float64                         `json:"never_ends"`
	NeverEndsFraction distribution.Fraction           `json:"never_ends_fraction,omitzero"`
	Bound             float64                         `json:"bound,omitempty"`
	States            int                             `json:"states,omitempty"`
	Decisions         int                             `json:"decisions,omitempty"`
	Policy            []engine.Decision               `json:"policy,omitempty"`

	objective   string
	shown       []string
	wholePolicy bool
}

func (r *solved) Text() string {
	how := "solved exactly"
	if r.Bound > 0 {
		how = "solved to within 1e-9, with no fractions, as those would cost too much"
	}
	if r.States > 0 {
		how += " (" + render.Count(r.States, "state") + ")"
	}
	parts := []string{render.Paragraph(r.title() + ": " + how)}
	if r.NeverEnds > 0 {
		parts = append(parts, render.Paragraph(fmt.Sprintf("The game never ends with chance %s%s. The chances below fall short of 1 by that, and the means count it as 0.",
			plain(r.NeverEnds), exactly(r.NeverEndsFraction))))
	}
	for _, name := range r.shown {
		if summary := r.Metrics[name]; len(summary.Outcomes) > 0 {
			parts = append(parts, fmt.Sprintf("%s: mean %.10g%s\n", name, summary.Mean, exactly(summary.MeanFraction))+spread(name, summary))
		}
	}
	if r.Decisions > 0 {
		parts = append(parts, r.policyText())
	}
	return strings.Join(parts, "\n")
}

// exactly adds a fraction, unless it is whole or too long to read.
func exactly(f distribution.Fraction) string {
	const longest = 60
	if f.Rat == nil || f.IsInt() || f.Denom().BitLen() > 4*longest || len(f.String()) > longest {
		return ""
	}
	return " = " + f.String()
}

func (r *solved) policyText() string {
	rows := r.Policy
	if !r.wholePolicy {
		rows = rows[:min(len(rows), policyRowsShown)]
	}
	table := render.NewTable("<In the state", "<After", "<Choose", "Then "+r.objective+" is")
	for _, d := range rows {
		table.Add(d.State, d.After, d.Choice, plain(d.Value))
	}
	text := "Best play:\n\n" + table.String()
	if len(rows) < r.Decisions {
		text += fmt.Sprintf("and %s more; --policy --out policy.csv saves them all\n", render.Number(r.Decisions-len(rows), 0))
	}
	return text
}

func (r *solved) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	if !r.wholePolicy || isChart(format) {
		return saveDistributions(w, format, r.title(), r.shown, r.Metrics)
	}
	var rows [][]any
	for _, d := range r.Policy {
		rows = append(rows, []any{d.State, d.After, d.Choice, d.Value})
	}
	return sheet.WriteTable(w, format, "Policy", []string{"state", "after", "choice", "value"}, rows)
}
