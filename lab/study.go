package lab

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Study is a model, and how it is to be tried. Its methods are the laboratory's questions.
type Study struct {
	Model    Model
	Values   Values // of the parameters that are not varied; see Schema.Values
	Seed     Seed
	Sample   bool                  // even where the model could be solved
	Executor Executor              // nil for all cores
	Progress func(done, total int) // may be nil
	// Recipe tells a worker on another machine how to make the Model; see [Kinds]. A Pool needs none.
	Recipe []byte

	apart bool // points do not share their seeds
}

// A Point is some values of the parameters, and the mean of each metric there.
type Point struct {
	Values  Values
	Metrics []Estimate // in the schema's order
	Runs    int        // that were sampled; 0 if it was solved
	// NeverEnds is the chance of a game that goes on for ever, which the means count as 0.
	NeverEnds float64
}

func (s Study) model([]byte) (Model, error) { return s.Model, nil }

func (s Study) report(done, total int) {
	if s.Progress != nil {
		s.Progress(done, total)
	}
}

// sampleAt estimates each point's metrics, as a rule from the same seeds, so that points differ less by luck.
func (s Study) sampleAt(ctx context.Context, values []Values, seed Seed, runs int, progress func(trials int)) ([]Point, error) {
	points, samples := make([]Point, 0, len(values)), make([]Sample, len(s.Model.Schema().Metrics))
	err := s.play(ctx, trialPlan{Points: values, Seed: seed, Hi: runs, Apart: s.apart}, progress, func(point, trial int, metrics []float64) {
		for i, x := range metrics {
			samples[i].Add(x)
		}
		if trial == runs-1 {
			points = append(points, Point{Values: values[point], Metrics: means(samples), Runs: runs})
			clear(samples)
		}
	})
	return points, err
}

func means(samples []Sample) []Estimate {
	estimates := make([]Estimate, len(samples))
	for i, sample := range samples {
		estimates[i] = sample.Mean(Confidence)
	}
	return estimates
}

// solveAt solves the points in order. With ErrTooLarge, it returns those before the first that cannot be.
func (s Study) solveAt(ctx context.Context, values []Values, progress func(points int)) (points []Point, err error) {
	if _, solvable := s.Model.(Solver); !solvable || s.Sample {
		return nil, ErrTooLarge
	}
	err = solutions(s.model).Run(ctx, s.Executor, solvingPlan{s.Recipe, values}, Batch{Hi: len(values)}, func(point Point) error {
		point.Values = values[len(points)]
		points = append(points, point)
		progress(len(points))
		return nil
	})
	return points, err
}

// Measure finds the metrics' means at each point. It solves while it can, and from the first
// point that is too large it samples, with that many runs each.
func (s Study) Measure(ctx context.Context, values []Values, runs int) ([]Point, error) {
	if err := checkRuns(runs, len(values)); err != nil {
		return nil, err
	}
	solved, err := s.solveAt(ctx, values, func(points int) { s.report(points, len(values)) })
	if !errors.Is(err, ErrTooLarge) {
		return solved, err
	}
	sampled, err := s.sampleAt(ctx, values[len(solved):], s.Seed, runs, func(trials int) { s.report(len(solved)+trials/runs, len(values)) })
	return append(solved, sampled...), err
}

// namePoint adds, to a fault that came up at one of several points, which one that was.
func namePoint(err error, points []Values, i int) error {
	if len(points) == 1 || !fault.Is(err) {
		return err
	}
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(points[i])) {
		settings = append(settings, fmt.Sprint(name, "=", points[i][name]))
	}
	return errors.Join(err, fault.Newf("That was with %s", strings.Join(settings, " ")))
}

func checkRuns(runs, points int) error {
	if runs < 2 {
		return fault.Newf("runs is %d; an interval needs at least 2", runs)
	}
	if runs > math.MaxInt/8/max(points, 1) {
		return fault.Newf("runs is %d, which is too many to count", runs)
	}
	return nil
}
