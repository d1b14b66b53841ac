package laboratory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

// compareBudget times the usual runs ends a comparison that is a true tie.
const compareBudget = 20

type compareInput struct {
	samplingInput
	Against []string `json:"against" help:"the CHANGE to try, as name=value; repeatable"`
	Metric  string   `json:"metric" help:"play until this METRIC is decided (default: the first)"`
	Runs    *int     `json:"runs" help:"give up after N trials of each version (default: 200,000)"`
}

func (s shelf) compareOp() op.Op {
	return op.Define(op.About{
		Name:     "compare",
		Summary:  "Find out whether a change of parameters makes a difference",
		Help:     modelHelp + "\nBoth versions play the same seeds until the difference is decided. It is then measured on fresh ones.",
		Example:  "ludoprobe compare examples/risk.star --set attackers=10 --against attackers=11",
		Parallel: true, Batched: true,
	}, compareInput{samplingInput: usualSampling}, s.compare)
}

func (s shelf) compare(ctx context.Context, env op.Env, in compareInput) (*compared, error) {
	if in.Against == nil {
		return nil, fault.Newf("name the change to try, as in --against attackers=11")
	}
	sub, err := s.open(ctx, env, in.samplingInput, "Playing pairs")
	if err != nil {
		return nil, err
	}
	defer sub.close()
	changed, changeErr := sub.schema.Values(slices.Concat(in.Set, in.Against)...)
	metric, metricErr := sub.metric(in.Metric)
	if err := errors.Join(changeErr, metricErr); err != nil {
		return nil, err
	}
	c, err := sub.Compare(ctx, changed, metric, sub.runs(in.Runs, compareBudget))
	if err != nil {
		return nil, err
	}
	r := &compared{sub.heading(), changed, in.Seed, c.Runs, sub.schema.Metrics[metric].Name, c.Decided, map[string]change{}}
	for i, m := range sub.schema.Metrics {
		r.Metrics[m.Name] = change{figureOf(c.Difference[i]), figureOf(c.Before[i]), figureOf(c.After[i])}
	}
	return r, nil
}

type compared struct {
	heading
	Against lab.Values        `json:"against"`
	Seed    lab.Seed          `json:"seed"`
	Runs    int               `json:"runs"`
	Metric  string            `json:"metric"`
	Decided bool              `json:"decided"`
	Metrics map[string]change `json:"metrics"`
}

// A change is the mean of after less before.
type change struct {
	figure
	Before figure `json:"before"`
	After  figure `json:"after"`
}

func (r *compared) Text() string {
	var changes []string
	for _, p := range r.schema.Params {
		if before, after := r.Params[p.Name], r.Against[p.Name]; before != after {
			changes = append(changes, fmt.Sprintf("%s from %v to %v", p.Name, before, after))
		}
	}
	c, changing := r.Metrics[r.Metric], "Changing "+cmp.Or(render.List(changes), "nothing")
	verdict := fmt.Sprintf("%s makes no clear difference to %s. More --runs may find a small one.", changing, r.Metric)
	if size, falls := strings.CutPrefix(c.mean(), "-"); r.Decided && falls {
		verdict = fmt.Sprintf("%s lowers %s by %s.", changing, r.Metric, size)
	} else if r.Decided {
		verdict = fmt.Sprintf("%s raises %s by %s.", changing, r.Metric, size)
	}

	table := render.NewTable("<Metric", "Before", "After", "Difference", "95% interval")
	for _, m := range r.schema.Metrics {
		c := r.Metrics[m.Name]
		table.Add(m.Name, c.Before.mean(), c.After.mean(), c.mean(), c.interval())
	}
	return render.Paragraph(r.title()+": "+method(r.Runs, r.Seed)) + "\n" + render.Paragraph(verdict) + "\n" + table.String()
}
