package fault

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestInNamesTheFileOfEveryFault(t *testing.T) {
	err := InFile("game.json", errors.Join(Newf("too wide"), Atf("", 3, "too long"), Atf("other.csv", 7, "too many")))
	want := "game.json: too wide\ngame.json:3: too long\nother.csv:7: too many"
	if err.Error() != want || !Is(err) {
		t.Errorf("got %q, want the fault %q", err, want)
	}
	if Is(InFile("game.json", io.EOF)) || InFile("game.json", nil) != nil {
		t.Error("In made a fault of what was none")
	}
}

func TestUnknown(t *testing.T) {
	worlds := []string{"small", "medium", "large"}
	for name, want := range map[string]string{
		"SMAL":                   `unknown world "SMAL"; did you mean "small"?`,
		"lrage":                  `unknown world "lrage"; did you mean "large"?`,
		"tiny":                   `unknown world "tiny"; use small, medium or large`,
		"\x1b[2J":                `unknown world "\x1b[2J"; use small, medium or large`,
		strings.Repeat("ż", 500): `unknown world "` + strings.Repeat("ż", 40) + `…"; use small, medium or large`,
	} {
		if got := Unknown("world", name, worlds).Error(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
