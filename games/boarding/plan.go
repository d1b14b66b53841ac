package boarding

import (
	"context"
	"errors"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Goal is to reach the bridge with at least Survivors marines alive, with a probability of at least Chance.
type Goal struct {
	Survivors int
	Chance    float64
}

// A Plan is the weakest squad that meets a [Goal] or, if none does, the squad that comes closest.
type Plan struct {
	Candidate
	Met   bool        // whether the squad meets the goal
	Tried []Candidate // every squad that was tried, from the weakest
}

// A Candidate is a squad that was tried for a [Plan].
type Candidate struct {
	Squad   []int   // the marines' skills, best first
	Chance  float64 // that at least Goal.Survivors marines reach the bridge
	Outlook Outlook
}

// FewestMarines finds the smallest number of a roster's best marines that meets the goal.
func (s Ship) FewestMarines(ctx context.Context, roster []int, goal Goal, options Options) (Plan, error) {
	return s.FewestMarinesWith(ctx, nil, roster, goal, options)
}

// FewestMarinesWith is like [Ship.FewestMarines], but every squad starts with the required marines, such as those who
// cut the hull. The best of the others are added to them.
func (s Ship) FewestMarinesWith(
	ctx context.Context, required, others []int, goal Goal, options Options,
) (Plan, error) {
	inOrder := slices.Concat(required, sortedBestFirst(others))
	if err := errors.Join(s.checkGoal(goal), checkSkills("marines", inOrder)); err != nil {
		return Plan{}, err
	}
	var squads [][]int
	largest := min(len(inOrder), s.Room())
	smallest := min(max(goal.Survivors, len(required)), largest)
	for size := smallest; size <= largest; size++ {
		squads = append(squads, sortedBestFirst(inOrder[:size]))
	}
	return s.firstToMeet(ctx, squads, goal, options)
}

// LeastSkill finds the lowest skill at which a full squad of equally skilled marines meets the goal.
func (s Ship) LeastSkill(ctx context.Context, goal Goal, options Options) (Plan, error) {
	if err := s.checkGoal(goal); err != nil {
		return Plan{}, err
	}
	var squads [][]int
	for skill := range MaxSkill + 1 {
		squads = append(squads, slices.Repeat([]int{skill}, s.Room()))
	}
	return s.firstToMeet(ctx, squads, goal, options)
}

func (s Ship) checkGoal(goal Goal) error {
	err := s.Check()
	if err == nil {
		err = checkRange("survivors", goal.Survivors, 1, s.Room())
	}
	if !(goal.Chance > 0 && goal.Chance <= 1) { // written this way to reject NaN
		err = errors.Join(err, fault.Newf("%s is %v; it must be above 0 and at most 1, such as 0.9 for 90%%",
			fault.Input("chance"), goal.Chance))
	}
	return err
}

// firstToMeet tries the squads in order. It cannot use binary search, because on a modded ship
// a stronger squad can do worse.
//
// A squad that is chosen for its sampled result may just have been lucky,
// so it is sampled again from an independent stream before it is reported.
func (s Ship) firstToMeet(ctx context.Context, squads [][]int, goal Goal, options Options) (plan Plan, err error) {
	evaluate := func(squad []int, stream string) (Candidate, error) {
		outlook, err := s.Raid(ctx, squad, Options{Seed: options.Seed.Stream(stream), Executor: options.Executor})
		if err != nil {
			return Candidate{}, err
		}
		return Candidate{Squad: squad, Chance: outlook.Bridge().AtLeast(goal.Survivors), Outlook: outlook}, nil
	}
	for i, squad := range squads {
		candidate, err := evaluate(squad, "search")
		if err == nil && candidate.Outlook.isSampled() && goal.isMetBy(candidate) {
			candidate, err = evaluate(squad, "check")
		}
		if err != nil {
			return Plan{}, err
		}
		plan.Tried = append(plan.Tried, candidate)
		if candidate.Chance >= plan.Chance {
			plan.Candidate = candidate
		}
		if goal.isMetBy(candidate) {
			plan.Met = true
			return plan, nil
		}
		if options.Progress != nil {
			options.Progress(i+1, len(squads))
		}
	}
	if plan.Outlook.isSampled() {
		plan.Candidate, err = evaluate(plan.Squad, "closest")
	}
	return plan, err
}

// isMetBy allows for rounding error, unless the goal is certainty.
func (g Goal) isMetBy(c Candidate) bool {
	const tolerance = 1e-12
	return c.Chance >= g.Chance || g.Chance < 1 && c.Chance >= g.Chance*(1-tolerance)
}
