package laboratory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/render/distribution"
	"github.com/ludoprobe/ludoprobe/internal/script/engine"
	"github.com/ludoprobe/ludoprobe/lab"
)

const (
	// floatErrorBound is the largest error in a probability that was computed in floating point.
	floatErrorBound = 1e-9

	// These limits apply unless the whole policy is requested.
	maxPolicyRowsInJSON = 1000
	maxPolicyRowsShown  = 20
)

type solveInput struct {
	modelInput
	Metric string `json:"metric" help:"show and draw only this METRIC"`
	Policy bool   `json:"policy" help:"list every decision of best play, and save the decisions instead of the odds"`
	Quick  bool   `json:"quick" help:"give up after a second or two if the script could be sampled instead"`
}

func (reg modelRegistry) solveOp() op.Op {
	return op.Define(op.About{
		Name:    "solve",
		Summary: "Compute a model's exact odds and its best play",
		Help:    modelHelp + "\nIf exact fractions would take too long, probabilities are computed to within 1e-9.",
		Example: `ludoprobe solve examples/craps.star
ludoprobe solve examples/risk.star --set attackers=30 --set defenders=30 --metric survivors --out risk.svg
ludoprobe solve examples/pig.star --set goal=20 --policy --out policy.csv`,
		Parallel: true,
		Output: op.Output{
			Help:    "save a table or a chart in a FILE: .csv, .xlsx, .svg or .png",
			Formats: tableAndChartFormats,
		},
	}, solveInput{}, reg.solve)
}

func (reg modelRegistry) solve(ctx context.Context, env op.Env, in solveInput) (*solved, error) {
	model, err := reg.open(ctx, env, samplingInput{modelInput: in.modelInput}, "")
	if err != nil {
		return nil, err
	}
	defer model.close()
	shown, err := model.shownMetrics(in.Metric)
	if err != nil {
		return nil, err
	}
	if in.Policy && !model.hasDecisions() {
		return nil, fault.Newf("%s needs a script that uses choose, but %s has no decisions",
			fault.Input("policy"), model.schema.Name)
	}
	analysis, err := model.analyse(ctx, in)
	if errors.Is(err, lab.ErrTooLarge) && !model.hasDecisions() {
		err = errors.Join(err, fault.Newf(`If the game does end, "ludoprobe run" can sample it instead.`))
	}
	if err != nil {
		return nil, err
	}
	if err := checkRoomForPolicy(env, len(analysis.Policy)); err != nil {
		return nil, err
	}
	if analysis.HasNoneState && analysis.NeverEnds.Chance > 0 {
		env.Warn("the game reaches the state None; is a return missing?")
	}

	r := &solved{
		heading:           model.heading(),
		Metrics:           map[string]distribution.Summary{},
		States:            analysis.States,
		NeverEnds:         analysis.NeverEnds.Chance,
		NeverEndsFraction: distribution.Fraction{Rat: analysis.NeverEnds.Exact},
		Decisions:         analysis.Decisions,
		Policy:            analysis.Policy,
		objective:         analysis.Objective,
		shown:             shown,
		wholePolicy:       in.Policy,
	}
	for i, outcomes := range analysis.Metrics {
		r.Metrics[model.schema.Metrics[i].Name] = distribution.Of(outcomes)
		if len(outcomes) > 0 && outcomes[0].Exact == nil {
			r.Bound = floatErrorBound
		}
	}
	return r, nil
}

// checkRoomForPolicy returns an input error if that many decisions do not fit in memory as a table, or in a workbook.
func checkRoomForPolicy(env op.Env, decisions int) error {
	const bytesPerDecision = 900
	return cmp.Or(
		sheet.CheckRows(env.Format, decisions),
		memory.RequireMore(int64(decisions)*bytesPerDecision, "listing "+render.Count(decisions, "decision")),
	)
}

func (m *openModel) analyse(ctx context.Context, in solveInput) (engine.Analysis, error) {
	if m.script != nil {
		maxRows := maxPolicyRowsInJSON
		if in.Policy {
			maxRows = math.MaxInt
		}
		effort := engine.Normal
		if in.Quick {
			effort = engine.Quick
		}
		return m.script.Analyse(ctx, m.Values, effort, maxRows)
	}
	solver, solvable := m.Model.(lab.Solver)
	if !solvable {
		return engine.Analysis{}, fault.Newf(`%s cannot be solved; sample it with "ludoprobe run %[1]s"`, m.schema.Name)
	}
	solution, err := solver.Solve(ctx, m.Values)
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
		how = "solved to within 1e-9, because exact fractions would take too long"
	}
	if r.States > 0 {
		how += " (" + render.Count(r.States, "state") + ")"
	}
	parts := []string{render.Paragraph(r.title() + ": " + how)}
	if r.NeverEnds > 0 {
		parts = append(parts, render.Paragraph(fmt.Sprintf(
			"The game never ends with chance %s%s. The chances below leave out those games, and the means count them as 0.",
			formatNumber(r.NeverEnds), fractionSuffix(r.NeverEndsFraction))))
	}
	for _, name := range r.shown {
		if summary := r.Metrics[name]; len(summary.Outcomes) > 0 {
			mean := fmt.Sprintf("%s: mean %.10g%s\n", name, summary.Mean, fractionSuffix(summary.MeanFraction))
			parts = append(parts, mean+distributionText(name, summary))
		}
	}
	if r.Decisions > 0 {
		parts = append(parts, r.policyText())
	}
	return strings.Join(parts, "\n")
}

// fractionSuffix returns text such as " = 1/3", or "" if the fraction is missing, whole or too long to read.
func fractionSuffix(f distribution.Fraction) string {
	const maxLength = 60
	if f.Rat == nil || f.IsInt() || f.Denom().BitLen() > 4*maxLength || len(f.String()) > maxLength {
		return ""
	}
	return " = " + f.String()
}

func (r *solved) policyText() string {
	rows := r.Policy
	if !r.wholePolicy {
		rows = rows[:min(len(rows), maxPolicyRowsShown)]
	}
	table := render.NewTable("<In the state", "<After", "<Choose", "Expected "+r.objective)
	for _, d := range rows {
		table.Add(d.State, d.After, d.Choice, formatNumber(d.Value))
	}
	text := "Best play:\n\n" + table.String()
	if len(rows) < r.Decisions {
		text += fmt.Sprintf("and %s more; --policy --out policy.csv saves them all\n",
			render.Number(r.Decisions-len(rows), 0))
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
