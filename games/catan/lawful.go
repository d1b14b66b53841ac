package catan

import (
	"context"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// lawfulBoard returns tiles that keep the rules, or a fault that names the rules that conflict.
func lawfulBoard(ctx context.Context, m *Map, rules []rule, l *locks, seed lab.Seed) ([]Tile, error) {
	tiles, err := untangle(ctx, m, rules, l, seed)
	if tiles != nil || err != nil {
		return tiles, err
	}
	// Drop each rule without which there is still no board. Those that are left are all to blame.
	for i := len(rules) - 1; i >= 0; i-- {
		fewer := slices.Delete(slices.Clone(rules), i, i+1)
		if tiles, err = untangle(ctx, m, fewer, l, seed); err != nil {
			return nil, err
		} else if tiles == nil {
			rules = fewer
		}
	}
	return nil, conflict(m, rules, l)
}

// untangle anneals on breaches alone, in ever longer runs. It returns nil if some always remain.
func untangle(ctx context.Context, m *Map, rules []rule, l *locks, seed lab.Seed) ([]Tile, error) {
	const firstSteps, lastSteps = 1 << 12, 1 << 21
	s, _ := newScorer(m, Scoring{}) // the usual scoring suits any map
	p := newPosition(s, rules, l, goal{}, m.harbours)
	for steps := firstSteps; steps <= lastSteps; steps *= 2 {
		seed := seed.Trial(steps)
		found, err := p.anneal(ctx, l.deal(seed.Stream("deal").Rand()), lab.Annealing{Steps: steps, Hot: 0.3, Cold: 0.1}, seed)
		if found.Tiles != nil || err != nil {
			return found.Tiles, err
		}
	}
	return nil, nil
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
