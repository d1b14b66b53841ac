package retreat

import (
	"fmt"
	"slices"
)

// Tips returns the single changes that would each reverse the decision, worded to follow "if" and addressed to
// the opponent. Of a number it gives the least change. The opponent's own counts are left to [Battle.Limits].
func (b Battle) Tips(rules Rules) ([]string, error) {
	if err := b.Check(); err != nil {
		return nil, err
	}
	t := tipper{battle: b, rules: rules, flees: b.decide(rules).Flees, tips: []string{}}
	t.yourSide()
	t.itsSide()
	t.setting()
	return t.tips, nil
}

type tipper struct {
	battle Battle
	rules  Rules
	flees  bool
	tips   []string
}

// try notes a change if it reverses the decision, and reports whether it does.
func (t *tipper) try(tip string, change func(*Battle)) bool {
	b := t.battle
	b.AI.Army, b.Opponent.Army = slices.Clone(b.AI.Army), slices.Clone(b.Opponent.Army)
	change(&b)
	reversed := b.decide(t.rules).Flees != t.flees
	if reversed {
		t.tips = append(t.tips, tip)
	}
	return reversed
}

// nearest tries the values from least to most, starting with those nearest to the present one.
func (t *tipper) nearest(format string, now, least, most int, set func(*Battle, int)) {
	for step := 1; step <= max(now-least, most-now); step++ {
		for _, n := range []int{now - step, now + step} {
			if least <= n && n <= most && t.try(fmt.Sprintf(format, n), func(b *Battle) { set(b, n) }) {
				return
			}
		}
	}
}

func (s *Side) setActed(acted bool) {
	for i := range s.Army {
		s.Army[i].Acted = acted
	}
}

func (t *tipper) yourSide() {
	you := t.battle.Opponent
	t.try("all your stacks had acted this round", func(b *Battle) { b.Opponent.setActed(true) })
	t.try("none of your stacks had acted this round", func(b *Battle) { b.Opponent.setActed(false) })
	t.nearest("your hero's attack and defence summed to %d", you.Attack+you.Defence, 0, len(tables().stats)-1,
		func(b *Battle, n int) { b.Opponent.Attack, b.Opponent.Defence = n, 0 })
	t.nearest("your morale were %d", you.Morale, -maxMood, maxMood, func(b *Battle, n int) { b.Opponent.Morale = n })
	t.nearest("your luck were %d", you.Luck, -maxMood, maxMood, func(b *Battle, n int) { b.Opponent.Luck = n })
	t.try("your hero had no spells", func(b *Battle) { b.Opponent.Spells = nil })
}

func (t *tipper) itsSide() {
	it := t.battle.AI
	for i := range it.Army {
		limit := t.battle.limit(t.rules, func(b *Battle) *Side { return &b.AI }, i)
		if count, found := limit.nearestChange(it.leastCount()); found {
			t.tips = append(t.tips, fmt.Sprintf("its stack of %s numbered %d, not %d", Plural(limit.Creature), count, limit.Count))
		}
	}
	t.try("all its stacks had acted this round", func(b *Battle) { b.AI.setActed(true) })
	t.try("none of its stacks had acted this round", func(b *Battle) { b.AI.setActed(false) })
	t.try("its hero had no spells left", func(b *Battle) { b.AI.Spells = nil })
	t.try(fmt.Sprint("its artifacts were worth less than ", leastTreasure), func(b *Battle) { b.AI.Artifacts = nil })
	for _, more := range []struct{ worth, artifact string }{
		{"1000 or more", "Ballista of Quickness"}, {"over 5000", "Endless Sack"}, {"over 10000", "Ultimate Sword"},
	} {
		if !t.flees && t.try("its artifacts were worth "+more.worth, func(b *Battle) { b.AI.Artifacts = []string{more.artifact} }) {
			break
		}
	}
	t.try(fmt.Sprint("its hero had ", veteran, " experience"), func(b *Battle) { b.AI.Experience = veteran })
}

func (t *tipper) setting() {
	attacker := map[bool]string{false: "it", true: "you"}[t.battle.AIAttacks]
	t.try(attacker+" were the attacker", func(b *Battle) { b.AIAttacks = !b.AIAttacks })
	t.try("the battle were a siege", func(b *Battle) { b.Siege = true })
	t.try("the battle were in the open", func(b *Battle) { b.Siege = false })
	t.try("its player owned no town", func(b *Battle) { b.AIOwnsTown = false })
	t.try("its player owned a town", func(b *Battle) { b.AIOwnsTown = true })
	for _, difficulty := range difficulties().names {
		t.try("the difficulty were "+difficulty, func(b *Battle) { b.Difficulty = difficulty })
	}
	if t.rules.Milder = true; t.battle.decide(t.rules).Flees != t.flees {
		t.tips = append(t.tips, "a strength over 40000 took off only 0.10, as the article suspects was meant")
	}
}
