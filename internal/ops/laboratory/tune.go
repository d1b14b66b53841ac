package laboratory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

// tuneBudget times the usual runs is what a search may sample.
const tuneBudget = 50

type tuneInput struct {
	varyInput
	Target   []string `json:"target" help:"a GOAL for a metric's mean, as name=value; repeatable"`
	Maximize string   `json:"maximize" help:"make this METRIC as high as it can be"`
	Minimize string   `json:"minimize" help:"make this METRIC as low as it can be"`
	Budget   *int     `json:"budget" help:"play at most N trials, if it must sample (default: 500,000)"`
}

func (s shelf) tuneOp() op.Op {
	return op.Define(op.About{
		Name:    "tune",
		Summary: "Find the parameters that meet a target",
		Help:    modelHelp + "\nCandidates are solved if they can be. Otherwise they race, and the winner is scored on fresh seeds.",
		Example: `ludoprobe tune examples/risk.star --set defenders=20 --vary attackers=1..60 --target win=0.75
ludoprobe tune examples/loot.star --vary drop --vary pity=10..100 --target chests=25 --target pitied=0.1`,
		Parallel: true, Batched: true,
	}, tuneInput{varyInput: varyInput{samplingInput: usualSampling}}, s.tune)
}

func (s shelf) tune(ctx context.Context, env op.Env, in tuneInput) (*tuned, error) {
	sub, err := s.open(ctx, env, in.samplingInput, "Searching")
	if err != nil {
		return nil, err
	}
	defer sub.close()
	variations, varyErr := sub.variations(in.varyInput)
	goals, goalErr := sub.goals(in)
	if err := errors.Join(varyErr, goalErr); err != nil {
		return nil, err
	}
	best, err := sub.Tune(ctx, variations, goals, sub.runs(in.Budget, tuneBudget))
	if err != nil {
		return nil, err
	}
	sub.warnIfEndless(env, best)
	r := &tuned{sub.heading(), in.Seed, namesOf(variations), rowOf(sub.schema, best), []string{}, goals}
	for _, goal := range goals {
		if misses(figureOf(best.Metrics[goal.Metric]), goal.Target) {
			r.Missed = append(r.Missed, sub.schema.Metrics[goal.Metric].Name)
		}
	}
	return r, nil
}

func (s *subject) goals(in tuneInput) (goals []lab.Goal, _ error) {
	var faults []error
	add := func(name string, target float64) {
		metric, err := s.schema.Metric(strings.TrimSpace(name))
		goals, faults = append(goals, lab.Goal{Metric: metric, Target: target}), append(faults, err)
	}
	for _, text := range in.Target {
		name, value, _ := strings.Cut(text, "=")
		target, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
		add(name, target)
		if err != nil || math.IsInf(target, 0) || math.IsNaN(target) {
			faults = append(faults, fault.Newf("the target %s needs a number, as in win=0.5", fault.Quote(text)))
		}
	}
	if in.Maximize != "" {
		add(in.Maximize, math.Inf(1))
	}
	if in.Minimize != "" {
		add(in.Minimize, math.Inf(-1))
	}
	if len(goals) == 0 || len(goals) > max(len(in.Target), 1) {
		return nil, fault.Newf("give one or more of --target win=0.5, or else one --maximize or --minimize")
	}
	return goals, errors.Join(faults...)
}

type tuned struct {
	heading
	Seed   lab.Seed `json:"seed"`
	Varied []string `json:"varied"`
	Best   row      `json:"best"`
	Missed []string `json:"missed"` // the metrics whose targets it is not near

	goals []lab.Goal
}

func (r *tuned) Text() string {
	var settings []string
	for _, name := range r.Varied {
		settings = append(settings, fmt.Sprint(name, "=", r.Best.Params[name]))
	}
	verdict := "The best found is " + strings.Join(settings, " ") + "."
	table := render.NewTable("<Metric", "Mean", "95% interval", "Goal")
	for i, metric := range r.schema.Metrics {
		f, aim := r.Best.Metrics[metric.Name], ""
		for _, goal := range r.goals {
			if goal.Metric != i {
				continue
			}
			aim = cmp.Or(map[float64]string{math.Inf(1): "highest", math.Inf(-1): "lowest"}[goal.Target], plain(goal.Target))
			if slices.Contains(r.Missed, metric.Name) {
				verdict += fmt.Sprintf(" It misses the target for %s; wider ranges or finer steps may come nearer.", metric.Name)
			}
		}
		table.Add(metric.Name, f.mean(), f.interval(), aim)
	}
	how := method(r.Best.Runs, r.Seed)
	if r.Best.Runs > 0 {
		how = "candidates raced, and the winner " + how
	}
	return render.Paragraph(r.title(r.Varied...)+": "+how) + "\n" + render.Paragraph(verdict) + "\n" + table.String()
}

// misses reports whether a target lies outside a figure's interval by more than a twentieth of itself.
func misses(f figure, target float64) bool {
	slack := math.Abs(cmp.Or(target, 0.1)) / 20
	return !math.IsInf(target, 0) && (target < f.Interval[0]-slack || target > f.Interval[1]+slack)
}
