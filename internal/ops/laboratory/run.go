package laboratory

import (
	"context"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/render/distribution"
	"github.com/ludoprobe/ludoprobe/lab"
)

// precisionBudget times the usual runs ends a run whose precision is out of reach.
const precisionBudget = 5000

type runInput struct {
	samplingInput
	Runs      *int     `json:"runs" help:"play N trials (default: 10,000, or up to 50 million with --precision; fewer for a slow model)"`
	Precision *float64 `json:"precision" help:"play until each mean is known to within this MARGIN"`
	Metric    string   `json:"metric" help:"show, draw and be precise about only this METRIC"`
	Trial     *int     `json:"trial" help:"trace trial I alone, roll by roll; the first is 0"`
}

func (s shelf) runOp() op.Op {
	run := op.Define(op.About{
		Name:    "run",
		Summary: "Sample a model, or trace one of its trials",
		Help:    modelHelp + "\nA script with decisions is solved first, and then played by its best policy.",
		Example: `ludoprobe run examples/loot.star --runs 100000
ludoprobe run examples/risk.star --metric win --precision 0.001
ludoprobe run examples/craps.star --trial 7`,
		Parallel: true, Batched: true,
		Output: op.Output{Help: "save a table or a histogram in a FILE: .csv, .xlsx, .svg or .png", Formats: tableAndChartFormats},
	}, runInput{samplingInput: usualSampling}, s.run)
	run.Result = reflect.TypeFor[runShapes]()
	return run
}

// runShapes describes run's result, which is of either of two types.
type runShapes struct{}

// Shapes implements op.Shaped.
func (runShapes) Shapes() []any { return []any{sampled{}, traced{}} }

func (s shelf) run(ctx context.Context, env op.Env, in runInput) (op.Result, error) {
	sub, err := s.open(ctx, env, in.samplingInput, "Playing trials")
	if err != nil {
		return nil, err
	}
	defer sub.close()
	shown, err := sub.shownMetrics(in.Metric)
	if err != nil {
		return nil, err
	}
	if in.Trial != nil {
		return sub.trace(ctx, env, *in.Trial)
	}
	samples, err := sub.sample(ctx, in)
	if err != nil {
		return nil, nameTrial(err, in.Seed)
	}

	r := &sampled{heading: sub.heading(), Seed: in.Seed, Runs: samples.Runs, Metrics: map[string]sampledMetric{}, shown: shown, summaries: map[string]distribution.Summary{}}
	if in.Precision != nil {
		r.Precise = &samples.Precise
		if !samples.Precise {
			env.Warn(fmt.Sprintf("%s were too few for that precision; allow more with --runs, or name one --metric", render.Count(r.Runs, "run")))
		}
	}
	for i, metric := range sub.schema.Metrics {
		t := &samples.Metrics[i]
		outcomes, lowest, highest := t.Outcomes(), t.Quantile(0), t.Quantile(1)
		r.summaries[metric.Name] = distribution.Of(outcomes)
		bins, width := histogramOf(r.summaries[metric.Name].Outcomes, highest.Value-lowest.Value)
		r.Metrics[metric.Name] = sampledMetric{
			figureOf(t.Mean()), t.Deviation(), r.summaries[metric.Name].Quartiles,
			lowest, t.Quantile(0.5), highest, bins, width,
		}
	}
	return r, nil
}

func (s *subject) sample(ctx context.Context, in runInput) (*lab.Samples, error) {
	switch {
	case in.Precision == nil:
		return s.Run(ctx, s.runs(in.Runs, 1))
	case *in.Precision <= 0:
		return nil, fault.Newf("precision is %v; it must be above 0", *in.Precision)
	case in.Metric == "":
		return s.RunUntil(ctx, *in.Precision, s.runs(in.Runs, precisionBudget))
	}
	metric, _ := s.metric(in.Metric)
	return s.RunUntil(ctx, *in.Precision, s.runs(in.Runs, precisionBudget), metric)
}

type sampled struct {
	heading
	Seed    lab.Seed                 `json:"seed"`
	Runs    int                      `json:"runs"`
	Precise *bool                    `json:"precise,omitempty"`
	Metrics map[string]sampledMetric `json:"metrics"`

	shown     []string
	summaries map[string]distribution.Summary
}

type sampledMetric struct {
	figure
	Deviation float64     `json:"deviation"`
	Quartiles [3]float64  `json:"quartiles"`
	Minimum   lab.Witness `json:"minimum"`
	Median    lab.Witness `json:"median"`
	Maximum   lab.Witness `json:"maximum"`
	Histogram []bin       `json:"histogram"`
	BinWidth  float64     `json:"bin_width,omitempty"` // if values share bins, which then lie between its multiples
}

// A bin is the share of trials whose values lie from Low to High, both included.
type bin struct {
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Share   float64 `json:"share"`
	AtLeast float64 `json:"at_least"` // the share from Low up
	AtMost  float64 `json:"at_most"`  // and from High down
}

// histogramOf gives each value a bin, or where they are many, each stretch of one round width.
func histogramOf(outcomes []distribution.Outcome, span float64) (bins []bin, width float64) {
	const mostBins = 100
	if len(outcomes) > mostBins {
		width = render.RoundStep(span, mostBins)
	}
	for _, o := range outcomes {
		if last := len(bins) - 1; width > 0 && last >= 0 && math.Floor(bins[last].Low/width) == math.Floor(o.Value/width) {
			bins[last].High, bins[last].Share, bins[last].AtMost = o.Value, bins[last].Share+o.Chance, o.AtMost
		} else {
			bins = append(bins, bin{o.Value, o.Value, o.Chance, o.AtLeast, o.AtMost})
		}
	}
	return bins, width
}

func (r *sampled) Text() string {
	table := render.NewTable("<Metric", "Mean", "95% interval", "Minimum (trial)", "Median (trial)", "Maximum (trial)")
	witness := func(w lab.Witness) string { return fmt.Sprintf("%s (%d)", plain(w.Value), w.Trial) }
	var spreads []string
	for _, name := range r.shown {
		m := r.Metrics[name]
		table.Add(name, m.mean(), m.interval(), witness(m.Minimum), witness(m.Median), witness(m.Maximum))
		if text := spread(name, r.summaries[name]); text != "" {
			spreads = append(spreads, name+": "+text)
		}
	}
	return strings.Join(append([]string{render.Paragraph(r.title() + ": " + method(r.Runs, r.Seed)), table.String()}, spreads...), "\n")
}

func (r *sampled) Save(_ context.Context, _ op.Env, format string, w io.Writer) error {
	return saveDistributions(w, format, r.title(), r.shown, r.summaries)
}
