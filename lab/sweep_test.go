package lab

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestGrid(t *testing.T) {
	s := Study{Values: must(duelSchema.Values())}
	for text, want := range map[string]string{
		"attackers=3..5":      "[3 4 5]",
		"attackers=1..10:4":   "[1 5 9]",
		"attackers=9,2,9":     "[2 9]",
		"luck=0..0.3:0.1":     "[0 0.1 0.2 0.3]",
		"luck=0..1e-12:5e-13": "[0 5e-13 1e-12]",
		"luck":                "[0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1]",
		"UNIT":                "[Knight Archer]",
	} {
		variations := must(duelSchema.Vary(text))
		var got []any
		for _, values := range must(s.Grid(variations)) {
			got = append(got, values[variations[0].Param.Name])
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s gives %v, want %s", text, got, want)
		}
	}
	if _, err := s.Grid(must(duelSchema.Vary("attackers", "luck=0..1:0.0001"))); err == nil {
		t.Error("two million points were allowed")
	}
}

func TestVaryReportsEveryFault(t *testing.T) {
	_, err := duelSchema.Vary("attackers=9..2", "luck=0..1:0", "unit=ogre", "luck")
	want := `attackers runs from 9 down to 2; put the lower value first
the step of luck is "0"; it must be a number above 0
unknown unit "ogre"; use Knight or Archer
luck is varied twice`
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestVaryNamesWhatIsWrongWithARange(t *testing.T) {
	for text, want := range map[string]string{
		"attackers=1-5":      "two dots",
		"attackers=1:5":      "two dots",
		"attackers=1..5:0.5": "a whole number above 0",
		"luck=0..1:1e-320":   "too small",
	} {
		if _, err := duelSchema.Vary(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s in it", text, err, want)
		}
	}
}

func TestScatterPutsOnePointInEachStratum(t *testing.T) {
	s := Study{Values: must(duelSchema.Values())}
	var tenths []int
	for _, values := range must(s.Scatter(must(duelSchema.Vary("attackers", "luck")), 10)) {
		tenths = append(tenths, int(values.Float("luck")*10))
	}
	slices.Sort(tenths)
	if !slices.Equal(tenths, []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}) {
		t.Errorf("got %v", tenths)
	}
}
