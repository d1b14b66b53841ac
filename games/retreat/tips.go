package retreat

import (
	"fmt"
	"slices"
)

// Tips returns changes that would each reverse the decision on their own. Each is a clause that can follow "if",
// and calls the opponent "you". For a number, it gives the smallest change that works.
// The sizes of the opponent's stacks are covered by [Battle.Limits] instead.
func (b Battle) Tips(rules Rules) ([]string, error) {
	if err := b.Check(); err != nil {
		return nil, err
	}
	t := tipFinder{battle: b, rules: rules, flees: b.decide(rules).Flees, tips: []string{}}
	t.tryOpponentChanges()
	t.tryAIChanges()
	t.trySettingChanges()
	return t.tips, nil
}

type tipFinder struct {
	battle Battle
	rules  Rules
	flees  bool
	tips   []string
}

// try adds a tip for a change if it reverses the decision, and reports whether it does.
func (t *tipFinder) try(tip string, change func(*Battle)) bool {
	b := t.battle
	b.AI.Army = slices.Clone(b.AI.Army)
	b.Opponent.Army = slices.Clone(b.Opponent.Army)
	change(&b)
	reversed := b.decide(t.rules).Flees != t.flees
	if reversed {
		t.tips = append(t.tips, tip)
	}
	return reversed
}

// tryNearest tries the values from low to high, nearest to the current one first, until one reverses the decision.
func (t *tipFinder) tryNearest(format string, now, low, high int, set func(*Battle, int)) {
	for step := 1; step <= max(now-low, high-now); step++ {
		for _, n := range []int{now - step, now + step} {
			if low <= n && n <= high && t.try(fmt.Sprintf(format, n), func(b *Battle) { set(b, n) }) {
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

func (t *tipFinder) tryOpponentChanges() {
	you := t.battle.Opponent
	t.try("all your stacks had acted this round", func(b *Battle) { b.Opponent.setActed(true) })
	t.try("none of your stacks had acted this round", func(b *Battle) { b.Opponent.setActed(false) })
	t.tryNearest("your hero's attack and defence summed to %d", you.Attack+you.Defence, 0, len(tables().stats)-1,
		func(b *Battle, n int) { b.Opponent.Attack, b.Opponent.Defence = n, 0 })
	t.tryNearest("your morale were %d", you.Morale, -maxMoraleOrLuck, maxMoraleOrLuck,
		func(b *Battle, n int) { b.Opponent.Morale = n })
	t.tryNearest("your luck were %d", you.Luck, -maxMoraleOrLuck, maxMoraleOrLuck,
		func(b *Battle, n int) { b.Opponent.Luck = n })
	t.try("your hero had no spells", func(b *Battle) { b.Opponent.Spells = nil })
}

func (t *tipFinder) tryAIChanges() {
	it := t.battle.AI
	for i := range it.Army {
		limit := t.battle.limit(t.rules, func(b *Battle) *Side { return &b.AI }, i)
		if count, found := limit.nearestChange(it.minCount()); found {
			tip := fmt.Sprintf("its stack of %s numbered %d, not %d", Plural(limit.Creature), count, limit.Count)
			t.tips = append(t.tips, tip)
		}
	}
	t.try("all its stacks had acted this round", func(b *Battle) { b.AI.setActed(true) })
	t.try("none of its stacks had acted this round", func(b *Battle) { b.AI.setActed(false) })
	t.try("its hero had no spells left", func(b *Battle) { b.AI.Spells = nil })
	t.try(fmt.Sprint("its artifacts were worth less than ", minArtifactValue), func(b *Battle) { b.AI.Artifacts = nil })
	for _, more := range []struct{ worth, artifact string }{
		{"1000 or more", "Ballista of Quickness"}, {"over 5000", "Endless Sack"}, {"over 10000", "Ultimate Sword"},
	} {
		giveArtifact := func(b *Battle) { b.AI.Artifacts = []string{more.artifact} }
		if !t.flees && t.try("its artifacts were worth "+more.worth, giveArtifact) {
			break
		}
	}
	t.try(fmt.Sprint("its hero had ", veteranExperience, " experience"),
		func(b *Battle) { b.AI.Experience = veteranExperience })
}

func (t *tipFinder) trySettingChanges() {
	defender := "it"
	if t.battle.AIAttacks {
		defender = "you"
	}
	t.try(defender+" were the attacker", func(b *Battle) { b.AIAttacks = !b.AIAttacks })
	t.try("the battle were a siege", func(b *Battle) { b.Siege = true })
	t.try("the battle were in the open", func(b *Battle) { b.Siege = false })
	t.try("its player owned no town", func(b *Battle) { b.AIOwnsTown = false })
	t.try("its player owned a town", func(b *Battle) { b.AIOwnsTown = true })
	for _, difficulty := range difficulties().names {
		t.try("the difficulty were "+difficulty, func(b *Battle) { b.Difficulty = difficulty })
	}
	milder := t.rules
	milder.Milder = true
	if t.battle.decide(milder).Flees != t.flees {
		t.tips = append(t.tips, "a strength over 40000 took off only 0.10, as the article suspects was meant")
	}
}
