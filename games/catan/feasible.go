package catan

import (
	"context"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// feasibleTiles returns any board that satisfies the rules and the locks, for the search to start from.
// If it finds none, the error names the rules that conflict.
func feasibleTiles(ctx context.Context, m *Map, rules []rule, locks *lockSet, seed lab.Seed) ([]Tile, error) {
	if tiles := satisfyRules(ctx, m, rules, locks, seed); tiles != nil {
		return tiles, nil
	}
	isFeasible := func(subset []rule) bool { return satisfyRules(ctx, m, subset, locks, seed) != nil }
	conflicting := minimalConflict(nil, rules, isFeasible)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return nil, conflictError(m, conflicting, locks)
}

// satisfyRules runs simulated annealing with the number of violations as the only cost, doubling the
// length of the run after each failure. It returns nil if every run fails, or if ctx is cancelled.
func satisfyRules(ctx context.Context, m *Map, rules []rule, locks *lockSet, seed lab.Seed) []Tile {
	const minSteps, maxSteps = 1 << 12, 1 << 21
	s, _ := newScorer(m, Scoring{}) // the default scoring is valid on any map
	c := newCandidate(s, rules, locks, goal{}, m.harbours)
	for steps := minSteps; steps <= maxSteps; steps *= 2 {
		runSeed := seed.Trial(steps)
		start := locks.randomTiles(runSeed.Stream("deal").Rand())
		best, err := c.anneal(ctx, start, lab.Annealing{Steps: steps, Hot: 0.3, Cold: 0.1}, runSeed)
		if best.Tiles != nil || err != nil {
			return best.Tiles
		}
	}
	return nil
}

// minimalConflict returns the required rules plus a minimal subset of the others, such that no board satisfies
// them. All the rules together must be infeasible. Finding a board is fast and giving up is slow, so it adds
// rules to a small set instead of removing them from the full one.
func minimalConflict(required, others []rule, isFeasible func([]rule) bool) []rule {
	if len(others) == 0 || !isFeasible(required) {
		return required
	}
	// The first rule whose addition makes the set infeasible is part of the conflict.
	last := 0
	for last < len(others)-1 && isFeasible(slices.Concat(others[:last+1], required)) {
		last++
	}
	return minimalConflict(slices.Concat(others[last:last+1], required), others[:last], isFeasible)
}

// conflictError reports rules that cannot all be satisfied. Its field is the locks if there are any, and
// otherwise the input of the last rule, because the rules that a user has to switch on are listed last.
func conflictError(m *Map, rules []rule, locks *lockSet) error {
	var names []string
	var field string
	for _, rule := range rules {
		names = append(names, `"`+rule.name+`"`)
		field = rule.input
	}
	constraints := strings.Join(names, " together with ")
	advice := "relax that rule"
	if len(rules) > 1 {
		advice = "relax one of these rules"
	}
	if !locks.isEmpty() {
		constraints += " and the locks"
		advice = "change the locks, or " + advice
		field = "lock"
	}
	err := fault.Newf("found no board on the %s map that satisfies %s; %s", m.name, constraints, advice)
	return fault.InField(field, err)
}
