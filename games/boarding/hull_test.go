package boarding

import "testing"

func TestCutHull(t *testing.T) {
	for _, c := range []struct {
		class, race string
		polariser   bool
		cut         Cut
		want        string
	}{
		{"TM", "argon", false, Cut{Mechanics: []int{5, 5}}, "3/4"},                       // 9 or 10 against 9 or 10
		{"TM", "argon", false, Cut{Mechanics: []int{5, 5}, FixedDefence: true}, "1/2"},   // against 10
		{"TM", "argon", false, Cut{Mechanics: []int{9}}, "1/2"},                          // 9 is not rolled
		{"TM", "atf", false, Cut{Mechanics: []int{1, 10, 2, 10}}, "5/8"},                 // 18 to 21 on both sides
		{"M7", "terran", false, Cut{Mechanics: []int{45, 45}, Pod: true}, "37/72"},       // 162 to 197 on both sides
		{"M6", "terran", true, Cut{Mechanics: []int{95, 95}, FixedDefence: true}, "1/2"}, // 171 to 208 against 190
		{"M1", "xenon", true, Cut{Mechanics: []int{100, 100}}, "0/1"},                    // 219 at most against 297
		{"M2", "xenon", false, Cut{Mechanics: []int{50, 50}, Pod: true}, "1/1"},          // 180 at least against 175
	} {
		ship, _ := NewShip(c.class, c.race)
		ship.Polariser = c.polariser
		if got, err := ship.CutHull(c.cut); err != nil || got.Chance.String() != c.want {
			t.Errorf("%+v: got %+v, %v", c, got, err)
		}
	}
}
