package boarding

import (
	"errors"
	"math/big"
)

// A Cut is an attempt on a ship's hull.
type Cut struct {
	Mechanics    []int // the squad's mechanical skills, of which the best two count
	Pod          bool  // it comes in a boarding pod
	FixedDefence bool  // only the attack is rolled, as one player's account has it
}

// A Breach is the odds of a Cut, with the levels that they come from.
type Breach struct {
	Attack, Defence int
	Chance          *big.Rat
}

// CutHull returns the odds of getting into the ship. A tie succeeds.
func (s Ship) CutHull(cut Cut) (Breach, error) {
	if err := errors.Join(s.Check(), checkSkills(cut.Mechanics)); err != nil {
		return Breach{}, err
	}
	b := Breach{Attack: Attack(bestFirst(cut.Mechanics)[:min(2, len(cut.Mechanics))]), Defence: s.Resistance}
	if cut.Pod {
		b.Attack *= 2
	}
	if s.isTerran() {
		b.Defence *= 2
	}
	if s.Polariser {
		b.Defence += 150
	}
	attack, defence := rolled(b.Attack), rolled(b.Defence)
	if cut.FixedDefence {
		defence = level{b.Defence, b.Defence}
	}
	pairs := attack.width() * defence.width()
	b.Chance = big.NewRat(int64(pairs-pairsOver(0, attack, defence)), int64(pairs))
	return b, nil
}
