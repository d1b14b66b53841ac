package retreat

import (
	"fmt"
	"maps"
	"slices"
)

// Warnings describes the parts of a valid battle that the rules ignore or cap, or that are probably mistakes.
func (b Battle) Warnings(rules Rules) []string {
	warnings := append(b.AI.warnings("the computer's"), b.Opponent.warnings("your")...)
	if !b.AIOwnsTown && !rules.Reconstruction {
		warnings = append(warnings, "by the article's rules, owning no town changes nothing; only the reconstruction uses it")
	}
	if len(b.Opponent.Artifacts) > 0 || b.Opponent.Experience > 0 {
		warnings = append(warnings, "your hero's artifacts and experience are ignored; add any bonuses to the hero's stats")
	}
	seen := map[string]int{}
	for _, given := range b.AI.Artifacts {
		_, name := tables().artifacts.get(given)
		seen[name]++
		if seen[name] == 2 {
			warnings = append(warnings, "the artifact "+name+" is listed more than once, and each copy adds to the value")
		}
	}
	return warnings
}

func (s Side) warnings(whose string) (warnings []string) {
	if !s.Hero {
		if s.Attack != 0 || s.Defence != 0 || s.Power > 1 || s.Morale != 0 || s.Luck != 0 || len(s.Spells) > 0 {
			return []string{whose + " army has no hero, so its attack, defence, power, morale, luck and spells are ignored"}
		}
		return nil
	}
	checkCap := func(what string, value int, table multipliers) {
		if limit := len(table) - 1; value > limit {
			warnings = append(warnings, fmt.Sprintf("%s hero's %s is %d, but the game counts at most %d", whose, what, value, limit))
		}
	}
	checkCap("attack plus defence", s.Attack+s.Defence, tables().stats)
	checkCap("spell power", s.Power, tables().power)
	for _, given := range slices.Sorted(maps.Keys(s.Spells)) {
		_, name := tables().spells.get(given)
		checkCap("number of charges of "+name, s.Spells[given], tables().charges)
	}
	return warnings
}
