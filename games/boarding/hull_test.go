package boarding

import "testing"

func TestCutHull(t *testing.T) {
	for _, c := range []struct {
		name        string
		class, race string
		polariser   bool
		cut         Cut
		want        string
	}{
		{"9 or 10 on both sides", "TM", "argon", false, Cut{Mechanics: []int{5, 5}}, "3/4"},
		{"9 or 10 against 10", "TM", "argon", false, Cut{Mechanics: []int{5, 5}, FixedDefence: true}, "1/2"},
		{"a level of 9 is not rolled", "TM", "argon", false, Cut{Mechanics: []int{9}}, "1/2"},
		{"18 to 21 on both sides", "TM", "atf", false, Cut{Mechanics: []int{1, 10, 2, 10}}, "5/8"},
		{"162 to 197 on both sides", "M7", "terran", false, Cut{Mechanics: []int{45, 45}, Pod: true}, "37/72"},
		{"171 to 208 against 190", "M6", "terran", true, Cut{Mechanics: []int{95, 95}, FixedDefence: true}, "1/2"},
		{"at most 219 against at least 297", "M1", "xenon", true, Cut{Mechanics: []int{100, 100}}, "0/1"},
		{"at least 180 against at most 175", "M2", "xenon", false, Cut{Mechanics: []int{50, 50}, Pod: true}, "1/1"},
	} {
		ship, _ := NewShip(c.class, c.race)
		ship.Polariser = c.polariser
		if got, err := ship.CutHull(c.cut); err != nil || got.Chance.String() != c.want {
			t.Errorf("%s: got %+v, %v; want %s", c.name, got, err, c.want)
		}
	}
}
