package render

import (
	"testing"
)

func TestTextFormats(t *testing.T) {
	for _, c := range [][2]string{
		{Number(1234567.891, 1), "1,234,567.9"},
		{Number(-123456, 0), "-123,456"},
		{Number(999.96, 1), "1,000.0"},
		{Percent(0, 1), "0%"},
		{Percent(0.0004, 1), "<0.1%"},
		{Percent(0.5, 0), "50%"},
		{Percent(0.999, 0), ">99%"},
		{Percent(1, 2), "100%"},
		{Count(1, "game"), "1 game"},
		{Count(2000, "game"), "2,000 games"},
		{List([]string{"a"}), "a"},
		{List([]string{"a", "b", "c"}), "a, b and c"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestTableLinesUpAndDropsEmptyColumns(t *testing.T) {
	table := NewTable("<Tribe", "<Player", "Total")
	table.Add("Żółte Kły", "", 5)
	table.Add("007", "", "1,200.5")
	want := "Tribe        Total\n---------  -------\nŻółte Kły        5\n007        1,200.5\n"
	if got := table.String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
