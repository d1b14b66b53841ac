package boarding

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Attack returns the level of a squad's attack. A squad is its marines' fighting skills.
func Attack(squad []int) (attack int) {
	for _, skill := range squad {
		attack += skill
	}
	return attack
}

// CheckSquad returns all that is wrong with the ship, and with boarding it with a squad.
func (s Ship) CheckSquad(squad []int) error {
	err := s.Check()
	if err == nil && len(squad) > s.Room() {
		err = fault.Newf("the squad has %d marines, and at most %d can board this %s", len(squad), s.Room(), s.Class)
	}
	return errors.Join(err, checkSkills(squad))
}

func checkSkills(skills []int) error {
	if len(skills) == 0 {
		return fault.Newf("there are no marines")
	}
	var faults []error
	for _, skill := range slices.Compact(bestFirst(skills)) {
		faults = append(faults, within("a marine's skill", skill, 0, MaxSkill))
	}
	return errors.Join(faults...)
}

func bestFirst(skills []int) []int {
	return slices.SortedFunc(slices.Values(skills), func(a, b int) int { return cmp.Compare(b, a) })
}

// exposure is a marine's weight in the draw for who dies next.
func exposure(skill int) int { return 10 - (skill-1)/10 }
