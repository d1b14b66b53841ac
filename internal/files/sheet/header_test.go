package sheet

import (
	"slices"
	"strings"
	"testing"
)

func TestHeaderReader(t *testing.T) {
	read := HeaderReader([]Column{
		{Name: "name"},
		{Name: "hand_fighting", Aliases: []string{"siła ręki"}},
		{Name: "rank", Optional: true},
	})
	for _, c := range []struct {
		row      string
		places   []int
		problems string
	}{
		{",%HandFighting,notes,NAME", []int{3, 1, -1}, ""},
		{"Name,SILA_REKI [0-100],(rank)", []int{0, 1, 2}, ""},
		{
			"name,hand fihgting", []int{0, -1, -1},
			`the header has no column hand_fighting; if "hand fihgting" is meant, rename it`,
		},
		{
			"name,siła ręki,Name", []int{0, 1, -1},
			`columns 1 ("name") and 3 ("Name") both mean name; rename or delete one`,
		},
	} {
		cells, _ := cutRow(c.row, ',')
		got := read(Row{Cells: cells})
		if !slices.Equal(got.Places, c.places) || strings.Join(got.Problems, "\n") != c.problems {
			t.Errorf("%s: got %v, %q", c.row, got.Places, got.Problems)
		}
	}
}
