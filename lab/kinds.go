package lab

import (
	"context"
	"fmt"
)

// Kinds lists the work that a Study gives to its Executor, for a worker on another machine.
// Follow makes a model from a study's Recipe. It is called often, and from many goroutines.
func Kinds(follow func(recipe []byte) (Model, error)) []AnyKind {
	return []AnyKind{trialsOf(follow).Any(), solutions(follow).Any()}
}

// A solvingPlan has a trial for each point.
type solvingPlan struct {
	Recipe []byte
	Points []Values
}

// solutions gives each point's means, and leaves its values to the caller.
func solutions(follow func(recipe []byte) (Model, error)) Kind[solvingPlan, Point] {
	return Kind[solvingPlan, Point]{Name: "lab.solutions", Open: func(plan solvingPlan) (Runner[Point], error) {
		model, err := follow(plan.Recipe)
		if err != nil {
			return nil, err
		}
		solver, solvable := model.(Solver)
		if !solvable {
			return nil, fmt.Errorf("%s cannot be solved", model.Schema().Name)
		}
		return func(ctx context.Context, i, _ int) (Point, error) {
			solution, err := solver.Solve(ctx, plan.Points[i])
			if err != nil {
				return Point{}, namePoint(err, plan.Points, i)
			}
			return solution.means(), nil
		}, nil
	}}
}

func (s *Solution) means() Point {
	point := Point{NeverEnds: s.NeverEnds.Chance}
	for _, outcomes := range s.Metrics {
		var mean float64
		for _, o := range outcomes {
			mean += float64(o.Value * o.Chance)
		}
		point.Metrics = append(point.Metrics, Estimate{mean, mean, mean})
	}
	return point
}
