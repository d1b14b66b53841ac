package boarding

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Attack returns a squad's attack level, which is the sum of its marines' skills.
func Attack(squad []int) (attack int) {
	for _, skill := range squad {
		attack += skill
	}
	return attack
}

// CheckSquad validates the ship and a squad's skills, and checks that the whole squad can board the ship.
func (s Ship) CheckSquad(squad []int) error {
	err := s.Check()
	if err == nil && len(squad) > s.Room() {
		err = fault.InField("marines",
			fault.Newf("the squad has %d marines, but at most %d can board this %s", len(squad), s.Room(), s.Class))
	}
	return errors.Join(err, checkSkills("marines", squad))
}

// checkSkills validates a list of skills. The key is the JSON key of the input that they come from.
func checkSkills(key string, skills []int) error {
	if len(skills) == 0 {
		return fault.InField(key, fault.Newf("there are no marines; a squad needs at least one"))
	}
	var errs []error
	for _, skill := range slices.Compact(sortedBestFirst(skills)) {
		if skill < 0 || skill > MaxSkill {
			errs = append(errs, fault.Newf("a marine's skill is %d; it must be 0 to %d", skill, MaxSkill))
		}
	}
	return fault.InField(key, errors.Join(errs...))
}

func sortedBestFirst(skills []int) []int {
	return slices.SortedFunc(slices.Values(skills), func(a, b int) int { return cmp.Compare(b, a) })
}

// deathWeight is a marine's weight in the random choice of who dies next. It falls from 10 to 1 as skill rises.
func deathWeight(skill int) int { return 10 - (skill-1)/10 }
