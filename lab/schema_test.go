package lab

import (
	"maps"
	"testing"
)

var duelSchema = Schema{Params: []Param{
	Integer("attackers", "", 10, 1, 200),
	Number("luck", "", 0.5, 0, 1),
	Choice("unit", "", "Knight", "Knight", "Archer"),
}}

func TestValues(t *testing.T) {
	got, err := duelSchema.Values("ATTACKERS = 2e1", "unit=archer")
	if want := (Values{"attackers": 20, "luck": 0.5, "unit": "Archer"}); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestValuesReportsEveryFault(t *testing.T) {
	_, err := duelSchema.Values("atackers=3", "attackers=2.5", "luck=NaN", "unit=archor", "luck")
	want := `unknown parameter "atackers"; did you mean "attackers"?
attackers is "2.5"; it must be a whole number from 1 to 200
luck is "NaN"; it must be a number from 0 to 1
unknown unit "archor"; did you mean "Archer"?
luck has no value; write it as luck=0.5`
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
