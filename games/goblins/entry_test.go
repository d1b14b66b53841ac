package goblins

import (
	"strings"
	"testing"
)

func TestReview(t *testing.T) {
	entries := []Entry{
		{Name: "Żółć", Player: "P", Exp: 1, SwitchWeek: 1},
		{Name: "z\u0307o\u0301łc\u0301", Player: "p", Exp: 2, SwitchWeek: 3000},
		{Name: strings.Repeat("e\u0301", 20), Player: "P", Exp: 1, SwitchWeek: 1},
		{Name: strings.Repeat("a", 21), Tech: 40, Exp: 40, Eco: 30, NewEco: -1},
		{Name: "a\x1b[2J", Exp: 3, SwitchWeek: 1},
		{Name: " ", Exp: 4, SwitchWeek: 1},
	}
	want := []struct {
		entry, earlier int
		warning        bool
		suffix         string
	}{
		{1, 0, false, `there is already a tribe "Żółć"`},
		{2, 1, false, `"P" already has "Żółć" and "` + entries[1].Name + `"`},
		{2, 0, true, `the same seven numbers as "Żółć"`},
		{3, -1, false, "the name has 21 characters; the maximum is 20"},
		{3, -1, false, "tech 40 + exp 40 + eco 30 is 110; the maximum is 100"},
		{3, -1, false, "switch_week is 0; it must be 1 to 3000"},
		{3, -1, false, "new_eco is -1; a share must be 0 to 100"},
		{4, -1, false, `"a\x1b[2J": the name has a line break or a control character; use only printable characters`},
		{5, -1, false, "the name is empty; it needs 1 to 20 characters"},
	}
	got := Review(entries)
	if len(got) != len(want) {
		t.Fatalf("got %+v", got)
	}
	for i, w := range want {
		r := got[i]
		if r.Entry != w.entry || r.Earlier != w.earlier || r.Warning != w.warning ||
			!strings.HasSuffix(r.Text, w.suffix) {
			t.Errorf("got %+v, want %+v", r, w)
		}
	}
}
