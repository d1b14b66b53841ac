package catan

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Search says what board is wanted. The same search always finds the same board.
type Search struct {
	Seed lab.Seed
	// Objective is "variance", "balance" or "draft", for the fairest board on that measure that can be found.
	// "all", or "", is for a board among the best 1% on all three, and gives another for each seed.
	Objective       string
	Worst           bool // seek the least fair board instead
	Rules           Rules
	ShuffleHarbours bool // their kinds; their places stay
}

// A climb is all that a worker needs for the restarts of a search. Each is one trial.
type climb struct {
	Terms    terms
	Rules    Rules
	Plan     plan
	Seed     lab.Seed
	Start    []Tile // it keeps the rules, so no restart comes back with nothing
	Harbours []Resource
}

var climbs = lab.Kind[climb, find]{Name: "catan.search", Open: func(c climb) (lab.Runner[find], error) {
	s, err := c.Terms.scorer()
	if err != nil {
		return nil, err
	}
	rules, locks, err := c.Rules.parse(s.Map)
	if err != nil {
		return nil, err
	}
	p := newPosition(s, rules, locks, c.Plan.Goal, c.Harbours)
	p.leastPenalty = c.Plan.Penalty
	return func(ctx context.Context, restart, _ int) (find, error) {
		return p.anneal(ctx, c.Start, c.Plan.Annealing, c.Seed.Trial(restart))
	}, nil
}}

func (p *position) anneal(ctx context.Context, start []Tile, annealing lab.Annealing, seed lab.Seed) (find, error) {
	if p.start(start); len(p.movable) < 2 || p.best.perfect() {
		return p.best, nil
	}
	err := annealing.Run(ctx, seed.Rand(), p)
	return p.best, err
}

func (r Rules) parse(m *Map) ([]rule, *locks, error) {
	const mostPips = 15
	rules, err := r.list(m)
	if r.MaxPips < 0 || r.MaxPips > mostPips {
		err = errors.Join(err, fault.Newf("the cap on a corner's pips is %d; it must be 1 to %d", r.MaxPips, mostPips))
	}
	locks, lockErr := parseLocks(m, r.Locks)
	return rules, locks, errors.Join(err, lockErr)
}

// Check returns the faults of a search that show before any work is done.
func (s Search) Check(m *Map) error {
	_, _, err := s.Rules.parse(m)
	if s.onAll() {
		return err
	}
	_, objectiveErr := parseMeasure("objective", s.Objective, "all")
	return errors.Join(objectiveErr, err)
}

func (s Search) onAll() bool { return s.Objective == "" || strings.EqualFold(s.Objective, "all") }

// Generate searches for a board. If the rules cannot all be kept, its error names those that conflict.
func (j *Judge) Generate(ctx context.Context, search Search, options Options) (*Board, error) {
	if err := search.Check(j.on); err != nil {
		return nil, err
	}
	rules, locks, _ := search.Rules.parse(j.on)
	start, err := lawfulBoard(ctx, j.on, rules, locks, search.Seed.Stream("start"))
	if err != nil {
		return nil, err
	}
	harbours := slices.Clone(j.on.harbours)
	if search.ShuffleHarbours {
		shuffle(search.Seed.Stream("harbours").Rand(), harbours)
	}
	best, err := climb{j.terms, search.Rules, j.plan(search), search.Seed.Stream("restarts"), start, harbours}.run(ctx, options)
	if err != nil {
		return nil, err
	}
	return &Board{j.on, best.Tiles, harbours}, nil
}

// run takes the restarts in order, so the first that is perfect wins however many ran beside it.
func (c climb) run(ctx context.Context, options Options) (best find, err error) {
	restarts, errEnough := 0, errors.New("no board could be better")
	err = climbs.Run(ctx, options.Executor, c, lab.Batch{Hi: c.Plan.Restarts}, func(found find) error {
		if found.beats(best) {
			best = found
		}
		restarts++
		if options.report(restarts, c.Plan.Restarts); best.perfect() {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		return best, nil
	}
	return best, err
}
