package goblins

import (
	"slices"
	"testing"
)

func TestVariantsAreValid(t *testing.T) {
	for _, entry := range randomCandidates(500) {
		effects, variants := variantsOf(entry)
		if len(effects) < 7 {
			t.Fatalf("%+v has %d variants, want at least one for each number", entry, len(effects))
		}
		for _, variant := range variants {
			if problems := variant.problems(); problems != nil {
				t.Fatalf("%+v: %v", variant, problems)
			}
		}
	}
}

func TestDroppingMilitaryScienceHasLargeEffect(t *testing.T) {
	a := adviser{field: distinctEntries(3)}
	entry := Entry{Exp: 60, Eco: 40, SwitchWeek: 200, NewTech: 10, NewExp: 50, NewEco: 40}
	effects, err := a.measureEffects(t.Context(), entry, 8)
	i := slices.IndexFunc(effects, func(e Effect) bool { return e.Number == "new_tech" && e.To == 0 })
	if err != nil || i < 0 || effects[i].Change.High > -10 {
		t.Errorf("new_tech 0 should lose at least 10 points: %+v, %v", effects, err)
	}
}
