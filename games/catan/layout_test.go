package catan

import (
	"strings"
	"testing"
)

func TestLayoutErrors(t *testing.T) {
	for _, c := range []struct {
		change func(*Layout)
		want   []string
	}{
		{
			func(l *Layout) { l.Rows = nil },
			[]string{"has 0 hexes; it must have 3 to 500"},
		},
		{
			func(l *Layout) { l.Rows = []string{"# # #", "# #", " x"} },
			[]string{"row 2: the hex in column 1 is misaligned", `row 3: column 2 has "x"`},
		},
		{
			func(l *Layout) { l.Rows = []string{strings.Repeat("# ", 51)} },
			[]string{"maximum is 100 columns"},
		},
		{
			func(l *Layout) { l.Rows = make([]string, 51) },
			[]string{"there are 51; the maximum is 50"},
		},
		{
			func(l *Layout) { l.Tiles["ore"]++ },
			[]string{"there are 11 for 10 hexes"},
		},
		{
			func(l *Layout) { l.Tiles = map[string]int{"ore": -1, "shep": 1} },
			[]string{"ore is -1", `did you mean "sheep"`},
		},
		{
			func(l *Layout) { l.Tiles = map[string]int{"desert": 10} },
			[]string{"every tile is a desert"},
		},
		{
			func(l *Layout) { l.Numbers = append(l.Numbers, 7, 300) },
			[]string{"there are 11", "number 10: no tile has a 7", `number 11: the number is "300"`},
		},
		{
			func(l *Layout) {
				l.Harbours = []Harbour{
					{Hex: 5, Side: "e", Kind: "any"},
					{Hex: 11, Side: "e", Kind: "gem"},
					{Hex: 1, Side: "n", Kind: "any"},
					{Hex: 1, Side: "NE", Kind: "ore"},
					{Hex: 2, Side: "nw", Kind: "3:1"},
				}
			},
			[]string{
				"not on the coast", "hexes 1 to 10", `unknown harbour "gem"`, `side is "n"`,
				"harbour 5: it is in the same sea hex",
			},
		},
		{
			func(l *Layout) {
				l.Name = "\x1b[2J"
				l.Players = 5
				l.Divisors = []float64{1}
			},
			[]string{"one line", "room for 2 to 4", "6 numbers"},
		},
	} {
		layout := isleLayout()
		c.change(&layout)
		_, err := NewMap(layout)
		checkErrors(t, err, c.want...)
		if strings.Contains(err.Error(), "\x1b") {
			t.Errorf("%q contains a control code", err)
		}
	}
}
