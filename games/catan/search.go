package catan

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Search describes the board to generate. The same search always finds the same board.
type Search struct {
	Seed lab.Seed
	// Objective is "variance", "balance" or "draft" to find the fairest board on that one measure.
	// It is "all" or "" to find a board in the best 1% on all three; each seed then gives a different board.
	Objective       string
	Worst           bool // search for the least fair board instead
	Rules           Rules
	ShuffleHarbours bool // shuffle the harbours' kinds, but keep their positions
}

// Check validates the search's objective, rules and locks for a map.
// It does not detect rules that conflict with each other; only [Judge.Generate] does.
func (s Search) Check(m *Map) error {
	_, _, rulesErr := s.Rules.parse(m)
	if s.usesAllMeasures() {
		return rulesErr
	}
	_, objectiveErr := parseMeasure("objective", s.Objective, "all")
	return errors.Join(fault.InField("objective", objectiveErr), rulesErr)
}

func (s Search) usesAllMeasures() bool {
	return s.Objective == "" || strings.EqualFold(s.Objective, "all")
}

// Generate searches for a board. If it finds none that satisfies the rules, the error names the rules that conflict.
func (j *Judge) Generate(ctx context.Context, search Search, options Options) (*Board, error) {
	m := j.gameMap
	if err := search.Check(m); err != nil {
		return nil, err
	}
	rules, locks, _ := search.Rules.parse(m) // Check has reported any error
	start, err := feasibleTiles(ctx, m, rules, locks, search.Seed.Stream("start"))
	if err != nil {
		return nil, err
	}
	harbours := slices.Clone(m.harbours)
	if search.ShuffleHarbours {
		shuffle(search.Seed.Stream("harbours").Rand(), harbours)
	}
	spec := searchSpec{
		Terms:    j.spec,
		Rules:    search.Rules,
		Plan:     j.plan(search),
		Seed:     search.Seed.Stream("restarts"),
		Start:    start,
		Harbours: harbours,
	}
	best, err := spec.run(ctx, options)
	if err != nil {
		return nil, err
	}
	return &Board{gameMap: m, tiles: best.Tiles, harbours: harbours}, nil
}

// A searchSpec is what a worker needs to run the restarts of a search.
type searchSpec struct {
	Terms    scorerSpec
	Rules    Rules
	Plan     searchPlan
	Seed     lab.Seed
	Start    []Tile // satisfies the rules, so every restart returns a board
	Harbours []Resource
}

// searchKind runs simulated annealing. A trial is one restart.
var searchKind = lab.Kind[searchSpec, solution]{Name: "catan.search", Open: openSearch}

func openSearch(spec searchSpec) (lab.Runner[solution], error) {
	s, err := spec.Terms.newScorer()
	if err != nil {
		return nil, err
	}
	rules, locks, err := spec.Rules.parse(s.Map)
	if err != nil {
		return nil, err
	}
	c := newCandidate(s, rules, locks, spec.Plan.Goal, spec.Harbours)
	c.minPenalty = spec.Plan.Penalty
	return func(ctx context.Context, restart, _ int) (solution, error) {
		return c.anneal(ctx, spec.Start, spec.Plan.Annealing, spec.Seed.Trial(restart))
	}, nil
}

// errGoalMet stops the remaining restarts of a search.
var errGoalMet = errors.New("the search has met its goal")

// run returns the best board of all restarts. It reads their results in order and stops at the first
// that meets the goal, so the answer does not depend on how many restarts ran in parallel.
func (spec searchSpec) run(ctx context.Context, options Options) (solution, error) {
	var best solution
	done := 0
	err := searchKind.Run(ctx, options.Executor, spec, lab.Batch{Hi: spec.Plan.Restarts}, func(result solution) error {
		if result.isBetterThan(best) {
			best = result
		}
		done++
		options.reportProgress(done, spec.Plan.Restarts)
		if best.meetsGoal() {
			return errGoalMet
		}
		return nil
	})
	if errors.Is(err, errGoalMet) {
		return best, nil
	}
	return best, err
}
