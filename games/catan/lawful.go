package catan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// lawfulBoard returns tiles that keep the rules, or a fault that names the rules that conflict.
func lawfulBoard(ctx context.Context, m *Map, rules []rule, l *locks, seed lab.Seed) ([]Tile, error) {
	if tiles := untangle(ctx, m, rules, l, seed); tiles != nil {
		return tiles, nil
	}
	blamed := blame(nil, rules, func(some []rule) bool { return untangle(ctx, m, some, l, seed) != nil })
	return nil, cmp.Or(ctx.Err(), conflict(m, blamed, l))
}

// blame adds to the guilty rules as few of the suspects as leave no board, which all of them together do.
// Finding a board is quick and giving up is slow, so it builds up from few rules.
func blame(guilty, suspects []rule, possible func([]rule) bool) []rule {
	if len(suspects) == 0 || !possible(guilty) {
		return guilty
	}
	last := 0
	for last < len(suspects)-1 && possible(slices.Concat(suspects[:last+1], guilty)) {
		last++
	}
	return blame(slices.Concat(suspects[last:last+1], guilty), suspects[:last], possible)
}

// untangle anneals on breaches alone, in ever longer runs. It returns nil if some always remain, or ctx ends.
func untangle(ctx context.Context, m *Map, rules []rule, l *locks, seed lab.Seed) []Tile {
	const firstSteps, lastSteps = 1 << 12, 1 << 21
	s, _ := newScorer(m, Scoring{}) // the usual scoring suits any map
	p := newPosition(s, rules, l, goal{}, m.harbours)
	for steps := firstSteps; steps <= lastSteps; steps *= 2 {
		seed := seed.Trial(steps)
		found, err := p.anneal(ctx, l.deal(seed.Stream("deal").Rand()), lab.Annealing{Steps: steps, Hot: 0.3, Cold: 0.1}, seed)
		if found.Tiles != nil || err != nil {
			return found.Tiles
		}
	}
	return nil
}

func conflict(m *Map, rules []rule, l *locks) error {
	var names []string
	for _, rule := range rules {
		names = append(names, `"`+rule.name+`"`)
	}
	kept, cure := strings.Join(names, " together with "), "ease that rule"
	if len(rules) > 1 {
		cure = "ease one of these rules"
	}
	if len(l.holding(0)) < m.hexes() {
		kept, cure = kept+" and the locks", "change the locks, or "+cure
	}
	return fault.Newf("found no board on the %s map that keeps %s; %s", m.name, kept, cure)
}
