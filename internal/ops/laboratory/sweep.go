package laboratory

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/files/sheet"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

const mostRowsShown = 500

// varyInput is the inputs of the operations that try many values.
type varyInput struct {
	samplingInput
	Vary   []string `json:"vary" help:"vary a PARAMETER: name, name=1..20, name=0..1:0.25 or name=a,b,c; repeatable"`
	Sample bool     `json:"sample" help:"sample even if the model could be solved"`
}

func (s *subject) variations(in varyInput) ([]lab.Variation, error) {
	if in.Vary == nil {
		return nil, fault.Newf(`name a parameter to vary, as in --vary attackers=1..20; "ludoprobe models MODEL" lists them`)
	}
	s.Sample = in.Sample
	return s.schema.Vary(in.Vary...)
}

func namesOf(variations []lab.Variation) (names []string) {
	for _, v := range variations {
		names = append(names, v.Param.Name)
	}
	return names
}

type sweepInput struct {
	varyInput
	Points *int   `json:"points" help:"spread N points through the ranges, in place of a whole grid"`
	Runs   *int   `json:"runs" help:"play N trials at each point that is sampled (default: 10,000, or fewer for a slow model)"`
	Metric string `json:"metric" help:"show and draw only this METRIC (a chart's default: the first)"`
}

func (s shelf) sweepOp() op.Op {
	return op.Define(op.About{
		Name:    "sweep",
		Summary: "Show how a model's metrics change with its parameters",
		Help: modelHelp + `
Each point is solved if it can be, and sampled otherwise. One varied parameter is drawn as a line,
and two as a heat map. A range of real numbers with no step is cut into ten.`,
		Example: `ludoprobe sweep examples/risk.star --vary attackers=1..20 --out risk.svg
ludoprobe sweep boarding --set race=argon --vary marines=5..21 --vary skill=10..100:10 --out boarding.png
ludoprobe sweep catan --vary wood --vary ore --vary brick --points 200 --out catan.xlsx`,
		Parallel: true, Batched: true,
		Output: op.Output{Help: "save a table or a chart in a FILE: .csv, .xlsx, .svg or .png", Formats: tableAndChartFormats},
	}, sweepInput{varyInput: varyInput{samplingInput: usualSampling}}, s.sweep)
}

func (s shelf) sweep(ctx context.Context, env op.Env, in sweepInput) (*swept, error) {
	sub, err := s.open(ctx, env, in.samplingInput, "Sweeping points")
	if err != nil {
		return nil, err
	}
	defer sub.close()
	variations, varyErr := sub.variations(in.varyInput)
	shown, metricErr := sub.shownMetrics(in.Metric)
	if err := errors.Join(varyErr, metricErr); err != nil {
		return nil, err
	}
	if isChart(env.Format) && (len(variations) > 2 || in.Points != nil) {
		return nil, fault.Newf("a chart shows a grid of one or two parameters; save this sweep as .csv or .xlsx")
	}

	var values []lab.Values
	if in.Points == nil {
		values, err = sub.Grid(variations)
	} else {
		values, err = sub.Scatter(variations, *in.Points)
	}
	if err != nil {
		return nil, err
	}
	points, err := sub.Measure(ctx, values, sub.runs(in.Runs, 1))
	if err != nil {
		return nil, err
	}
	sub.warnIfEndless(env, points...)
	r := &swept{heading: sub.heading(), Seed: in.Seed, Varied: namesOf(variations), shown: shown}
	for _, point := range points {
		r.Rows = append(r.Rows, rowOf(sub.schema, point))
	}
	if r.Method = r.Rows[0].Method; r.Method != r.Rows[len(r.Rows)-1].Method {
		r.Method = "mixed"
	}
	return r, nil
}

type swept struct {
	heading
	Seed   lab.Seed `json:"seed"`
	Method string   `json:"method"`
	Varied []string `json:"varied"`
	Rows   []row    `json:"rows"` // those that were solved come first

	shown []string
}

// A row is a point in its JSON form.
type row struct {
	Params    lab.Values        `json:"params"`
	Metrics   map[string]figure `json:"metrics"`
	Method    string            `json:"method"`
	Runs      int               `json:"runs,omitempty"`
	NeverEnds float64           `json:"never_ends,omitempty"`
}

func rowOf(schema lab.Schema, p lab.Point) row {
	return row{p.Values, figuresOf(schema, p.Metrics), methodKey(p.Runs), p.Runs, p.NeverEnds}
}

// warnIfEndless names the first point at which the game may never end, since its means are then not what they seem.
func (s *subject) warnIfEndless(env op.Env, points ...lab.Point) {
	if i := slices.IndexFunc(points, func(p lab.Point) bool { return p.NeverEnds > 0 }); i >= 0 {
		at := heading{s.schema.Name, points[i].Values, s.schema}
		env.Warn(fmt.Sprintf("%s never ends with chance %s, and the means count that as 0", at.title(), plain(points[i].NeverEnds)))
	}
}

func (r *swept) Text() string {
	how := "each " + method(r.Rows[len(r.Rows)-1].Runs, r.Seed)
	if solved := slices.IndexFunc(r.Rows, func(row row) bool { return row.Runs > 0 }); solved > 0 {
		how = fmt.Sprintf("the first %d solved exactly, and the rest too large, so %s", solved, how)
	}
	titles := slices.Clone(r.Varied)
	for _, name := range r.shown {
		titles = append(titles, name, "95% interval")
	}
	table := render.NewTable(titles...)
	for _, row := range r.Rows[:min(len(r.Rows), mostRowsShown)] {
		cells := row.values(r.Varied)
		for _, name := range r.shown {
			cells = append(cells, row.Metrics[name].mean(), row.Metrics[name].interval())
		}
		table.Add(cells...)
	}
	text := render.Paragraph(fmt.Sprintf("%s: %s, %s", r.title(r.Varied...), render.Count(len(r.Rows), "point"), how)) + "\n" + table.String()
	if len(r.Rows) > mostRowsShown {
		text += fmt.Sprintf("and %s more; --out sweep.csv saves them all\n", render.Number(len(r.Rows)-mostRowsShown, 0))
	}
	return text
}

func (r row) values(names []string) (values []any) {
	for _, name := range names {
		values = append(values, r.Params[name])
	}
	return values
}

func (r *swept) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	if isChart(format) && len(r.Varied) == 1 {
		return r.lineChart().Save(w, format)
	} else if isChart(format) {
		return r.heatMap().Save(w, format)
	}
	columns := slices.Clone(r.Varied)
	for _, name := range r.shown {
		columns = append(columns, name, name+"_low", name+"_high")
	}
	var rows [][]any
	for _, row := range r.Rows {
		cells := row.values(r.Varied)
		for _, name := range r.shown {
			f := row.Metrics[name]
			cells = append(cells, f.Mean, f.Interval[0], f.Interval[1])
		}
		rows = append(rows, append(cells, row.Method))
	}
	return sheet.WriteTable(w, format, "Sweep", append(columns, "method"), rows)
}
