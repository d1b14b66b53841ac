package engine

import (
	"strings"
	"testing"
)

// The advice goes by Starlark's wording, which a new version may change.
func TestPythonHabitsGetAdvice(t *testing.T) {
	for line, want := range map[string]string{
		"import random":          "imports nothing",
		"random.randint(1, 6)":   "roll(die(6))",
		"round(1.5)":             "math.round",
		"x = 2 ** 3":             "math.pow",
		"x = state is None":      "==",
		"sum(x for x in [1])":    "put [ ]",
		"x = 1 < state <= 3":     "a < b and b < c",
		"struct().def":           "getattr",
		"struct(hp = 3).hp -= 1": "state + struct",
		`p["attackers"]`:         "p.attackers",
		"1 + (state > 1)":        "int( )",
		"1 + die(6)":             "roll( )",
		"die(6) > 3":             "roll( )",
		"max(die(6), die(6))":    "roll( )",
	} {
		if _, err := solve(game(line, "return finish(x = 1)")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s in it", line, err, want)
		}
	}
}
