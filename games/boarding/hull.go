package boarding

import (
	"errors"
	"math/big"
)

// A Cut is an attempt to cut through a ship's hull.
type Cut struct {
	Mechanics    []int // the marines' mechanical skills; only the best two count
	Pod          bool  // the squad arrives in a boarding pod, which doubles its attack
	FixedDefence bool  // roll only the attack, as one player's account of the rules says
}

// A Breach is the chance that a [Cut] succeeds, with the attack and defence levels that it comes from.
type Breach struct {
	Attack, Defence int
	Chance          *big.Rat
}

// CutHull returns the chance of getting into the ship. The attackers win a tie.
func (s Ship) CutHull(cut Cut) (Breach, error) {
	const polariserDefence = 150
	if err := errors.Join(s.Check(), checkSkills("mechanics", cut.Mechanics)); err != nil {
		return Breach{}, err
	}
	bestTwo := sortedBestFirst(cut.Mechanics)[:min(2, len(cut.Mechanics))]
	b := Breach{Attack: Attack(bestTwo), Defence: s.Resistance}
	if cut.Pod {
		b.Attack *= 2
	}
	if s.isTerran() {
		b.Defence *= 2
	}
	if s.Polariser {
		b.Defence += polariserDefence
	}

	attack, defence := rangeOf(b.Attack), rangeOf(b.Defence)
	if cut.FixedDefence {
		defence = rollRange{low: b.Defence, high: b.Defence}
	}
	pairs := attack.size() * defence.size()
	failures := countPairsAbove(0, attack, defence)
	b.Chance = big.NewRat(int64(pairs-failures), int64(pairs))
	return b, nil
}
