package retreat

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/retreat"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

// A step is one thing that changes a side's strength.
type step struct {
	Name     string `json:"name"`
	Adds     int    `json:"adds"`
	Strength int    `json:"strength"` // after it
}

func stepsOf(side retreat.Side, s retreat.Strength) (steps []step) {
	sum := 0
	reach := func(to int, format string, args ...any) {
		if to != sum {
			steps = append(steps, step{fmt.Sprintf(format, args...), to - sum, to})
		}
		sum = to
	}
	for i, stack := range s.Stacks {
		reach(sum+stack.Worth, "%s, %s", creatures(stack.Count, stack.Name), map[bool]string{true: "having acted", false: "yet to act"}[side.Army[i].Acted])
	}
	reach(s.WithStats, "attack %d and defence %d", side.Attack, side.Defence)
	reach(s.WithMorale, "morale %d", side.Morale)
	reach(s.Army, "luck %d", side.Luck)
	for _, spell := range s.Spells {
		reach(sum+spell.Worth, "%s of %s, at power %d", render.Count(spell.Count, "charge"), spell.Name, side.Power)
	}
	if s.Spells == nil {
		reach(s.Army+s.CappedMagic, "a hero with no spell")
	}
	reach(s.Army+s.CappedMagic, "magic held to 3.5 times the best spell")
	reach(s.Army+s.Magic, "magic that outweighs the army")
	reach(s.Total, "defending a town")
	return steps
}
