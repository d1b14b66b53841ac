package catan

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// coast lists the sides that face the sea, clockwise from the north-west of the first hex.
func coast(m *Map) (sides []dock) {
	for d := (dock{}); !slices.Contains(sides, d); {
		sides = append(sides, d)
		d.side = (d.side + 1) % 6
		if beyond := m.grid.Hexes[d.hex].Neighbours[d.side]; beyond != m.grid.Sea() {
			d = dock{beyond, (d.side + 4) % 6}
		}
	}
	return sides
}

func TestBuiltInMaps(t *testing.T) {
	for name, want := range map[string]string{
		"base": "54 corners, 4 players, {[1 4 4 4 3 3] [0 0 1 2 2 2 2 0 2 2 2 2 1]}, " +
			"0 any, 3 wheat, 7 ore, 10 any, 13 sheep, 17 any, 20 any, 23 brick, 27 wood",
		"Extended": "80 corners, 6 players, {[2 6 6 6 5 5] [0 0 2 3 3 3 3 0 3 3 3 3 2]}, " +
			"0 any, 3 sheep, 7 any, 12 any, 15 brick, 18 sheep, 21 wood, 24 any, 27 wheat, 30 any, 33 ore",
	} {
		m := must(BuiltIn(name))
		got := fmt.Sprintf("%d corners, %d players, %v", len(m.grid.Corners), m.players, m.box)
		for i, d := range m.docks {
			got += fmt.Sprint(", ", slices.Index(coast(m), d), " ", m.harbours[i].harbourName())
		}
		if got != want {
			t.Errorf("%s has\n%s, want\n%s", name, got, want)
		}
	}
	if m := builtIns()[1]; m.divisors != m.surveyDivisors() {
		t.Errorf("the extended map keeps the divisors %v, and a survey gives %v", m.divisors, m.surveyDivisors())
	}
}

func TestAMapsLayoutMakesTheSameMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMap(t)
		if again := must(NewMap(m.Layout())); !reflect.DeepEqual(again, m) {
			t.Fatalf("%+v became %+v", m.Layout(), again.Layout())
		}
	})
}

func TestLayoutFaults(t *testing.T) {
	for _, c := range []struct {
		spoil  func(*Layout)
		causes []string
	}{
		{func(l *Layout) { l.Rows = nil }, []string{"3 to 500 hexes, and this has 0"}},
		{func(l *Layout) { l.Rows = []string{"# # #", "# #", " x"} }, []string{"row 2: the hex in column 1 is out of step", `row 3: column 2 has "x"`}},
		{func(l *Layout) { l.Rows = []string{strings.Repeat("# ", 51)} }, []string{"most is 100 columns"}},
		{func(l *Layout) { l.Rows = make([]string, 51) }, []string{"there are 51; the most is 50"}},
		{func(l *Layout) { l.Tiles["ore"]++ }, []string{"there are 11 for 10 hexes"}},
		{func(l *Layout) { l.Tiles["ore"], l.Tiles["shep"] = -1, 1 }, []string{"ore is -1", `did you mean "sheep"`}},
		{func(l *Layout) { l.Tiles = map[string]int{"desert": 10} }, []string{"nothing but desert"}},
		{func(l *Layout) { l.Numbers = append(l.Numbers, 7, 300) }, []string{"there are 11", "number 10: no tile has a 7", `number 11: the number is "300"`}},
		{
			func(l *Layout) {
				l.Harbours = []Harbour{{5, "e", "any"}, {11, "e", "gem"}, {1, "n", "any"}, {1, "NE", "ore"}, {2, "nw", "3:1"}}
			},
			[]string{"not on the coast", "hexes 1 to 10", `unknown harbour "gem"`, `side is "n"`, "harbour 5: it lies in the same hex of sea"},
		},
		{func(l *Layout) { l.Name, l.Players, l.Divisors = "\x1b[2J", 5, []float64{1} }, []string{"one line", "room for 2 to 4", "6 numbers"}},
	} {
		layout := isleLayout()
		c.spoil(&layout)
		_, err := NewMap(layout)
		wantFaults(t, err, c.causes...)
		if strings.Contains(err.Error(), "\x1b") {
			t.Errorf("%q holds a control code", err)
		}
	}
}
