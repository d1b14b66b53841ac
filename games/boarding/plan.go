package boarding

import (
	"context"
	"errors"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Goal is to reach the bridge with so many marines alive, with at least that chance.
type Goal struct {
	Survivors int
	Chance    float64
}

// A Plan is the first squad that meets a Goal or, if none does, the one that comes closest.
type Plan struct {
	Candidate
	Met   bool
	Tried []Candidate // every squad up to that one, in order
}

// A Candidate is one squad's chance of leaving enough marines alive.
type Candidate struct {
	Squad   []int // from the best marine down
	Chance  float64
	Outlook Outlook
}

// FewestMarines plans with as few of a roster's best marines as will do.
func (s Ship) FewestMarines(ctx context.Context, roster []int, goal Goal, options Options) (Plan, error) {
	if err := errors.Join(s.checkGoal(goal), checkSkills(roster)); err != nil {
		return Plan{}, err
	}
	var squads [][]int
	best := bestFirst(roster)[:min(len(roster), s.Room())]
	for size := min(goal.Survivors, len(best)); size <= len(best); size++ {
		squads = append(squads, best[:size])
	}
	return s.plan(ctx, squads, goal, options)
}

// LeastSkill plans with a full squad, all of the least skill that will do.
func (s Ship) LeastSkill(ctx context.Context, goal Goal, options Options) (Plan, error) {
	if err := s.checkGoal(goal); err != nil {
		return Plan{}, err
	}
	var squads [][]int
	for skill := range MaxSkill + 1 {
		squads = append(squads, slices.Repeat([]int{skill}, s.Room()))
	}
	return s.plan(ctx, squads, goal, options)
}

func (s Ship) checkGoal(goal Goal) error {
	err := s.Check()
	if err == nil {
		err = within("survivors", goal.Survivors, 1, s.Room())
	}
	if !(goal.Chance > 0 && goal.Chance <= 1) {
		err = errors.Join(err, fault.Newf("chance is %v; it must be above 0 and at most 1, such as 0.9 for 90%%", goal.Chance))
	}
	return err
}

// plan tries every squad in turn, since with a mod's numbers a stronger one can do worse.
func (s Ship) plan(ctx context.Context, squads [][]int, goal Goal, options Options) (plan Plan, err error) {
	try := func(squad []int, stream string) (Candidate, error) {
		outlook, err := s.Raid(ctx, squad, Options{Seed: options.Seed.Stream(stream), Executor: options.Executor})
		if err != nil {
			return Candidate{}, err
		}
		return Candidate{squad, outlook.Bridge().AtLeast(goal.Survivors), outlook}, nil
	}
	for i, squad := range squads {
		candidate, err := try(squad, "search")
		if err == nil && candidate.Outlook.Runs > 0 && goal.isMet(candidate) { // it may have been picked for its luck
			candidate, err = try(squad, "check")
		}
		if err != nil {
			return Plan{}, err
		}
		if plan.Tried = append(plan.Tried, candidate); candidate.Chance >= plan.Chance {
			plan.Candidate = candidate
		}
		if plan.Met = goal.isMet(candidate); plan.Met {
			return plan, nil
		}
		if options.Progress != nil {
			options.Progress(i+1, len(squads))
		}
	}
	if plan.Outlook.Runs > 0 {
		plan.Candidate, err = try(plan.Squad, "closest")
	}
	return plan, err
}

// isMet forgives rounding, unless the goal is to be certain.
func (g Goal) isMet(t Candidate) bool {
	return t.Chance >= g.Chance || g.Chance < 1 && t.Chance >= g.Chance*(1-1e-12)
}
