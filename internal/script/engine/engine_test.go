package engine

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"go.starlark.net/starlark"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

func load(text string) (*Game, error) {
	quiet := Hooks{Print: func(string) {}, Progress: func(int, int) {}, Watch: func(*starlark.Thread, *atomic.Int64) {}}
	return Load(Source{Name: "game.star", Text: text}, quiet)
}

// BenchmarkSolve is for profiling. The figures in the docs come from bench/.
func BenchmarkSolve(b *testing.B) {
	for name, settings := range map[string][]string{"risk": {"attackers=30", "defenders=30"}, "pig": {"goal=60"}} {
		text, err := os.ReadFile("../../../examples/" + name + ".star")
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				game, err := load(string(text))
				if err != nil {
					b.Fatal(err)
				}
				values, _ := game.Schema().Values(settings...)
				if _, err := game.Solve(values, true, 0); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// solve returns the first metric's distribution, such as "0:1/2 1:1/2", or else the fault.
func solve(text string) (string, error) {
	game, err := load(text)
	if err != nil {
		return "", err
	}
	values, _ := game.Schema().Values()
	analysis, err := game.Solve(values, true, 0)
	if err != nil {
		return "", err
	}
	var outcomes []string
	for _, o := range analysis.Metrics[0] {
		outcomes = append(outcomes, fmt.Sprint(o.Value, ":", o.Exact.RatString()))
	}
	if never := analysis.NeverEnds.Exact; never.Sign() > 0 {
		outcomes = append(outcomes, "never:"+never.RatString())
	}
	return strings.Join(outcomes, " "), nil
}

// game is a script whose step has these lines, from the script's third on.
func game(lines ...string) string {
	return "def start(p): return 0\ndef step(p, state):\n    " + strings.Join(lines, "\n    ") + "\n"
}

var expressions = map[string]string{
	`roll([apply(lambda x: x + b, die(2)) for b in (0, 100)][0])`: "1:1/2 2:1/2",
	`roll(apply(max, *[apply(len, pool(9, die(6)))] * 2))`:        "9:1",
	`roll(die([1, 1, 2]))`:                                        "1:2/3 2:1/3",
	`roll(die({"hit": 3, "miss": 1, "never": 0})) == "hit"`:       "0:1/4 1:3/4",
	`roll(die({1: 0.1, 2: 0.25}))`:                                "1:2/7 2:5/7",
	`roll(dice("2d2+1"))`:                                         "3:1/4 4:1/2 5:1/4",
	`sum([roll(chance(1, 3)), roll(chance(0.1 + 0.2))])`:          "0:7/15 1:13/30 2:1/10",
	`roll(pool(3, die(2)))[1]`:                                    "1:1/2 2:1/2",
	`sum(roll(pool(2, die({0: 1, 5: 2}))))`:                       "0:1/9 5:4/9 10:4/9",
	`len(roll(pool(0, die(6))))`:                                  "0:1",
	`roll(apply(max, die(2), die(2)))`:                            "1:1/4 2:3/4",
	`sum([roll(apply(lambda x: x * k, die(1))) for k in (1, 2)])`: "3:1",
	`roll(die(roll(die(2))))`:                                     "1:3/4 2:1/4",
	`draw(draw(deck([1, 1, 5]))[1])[0]`:                           "1:2/3 5:1/3",
	`draw(deck({"a": 1, "b": 2}))[1] == deck(["b", "b"])`:         "0:2/3 1:1/3",
	`"a" in draw(deck({"a": 1, "b": 2}))[1]`:                      "0:1/3 1:2/3",
	`(struct(a = 1, b = 2) + struct(b = roll(die(2)))).b`:         "1:1/2 2:1/2",
	`choose([roll(die(3)), 2], maximize = "x")`:                   "2:2/3 3:1/3",
	`choose(range(3), minimize = "x") - roll(die(2))`:             "-2:1/2 -1:1/2",
}

func TestVocabulary(t *testing.T) {
	for expression, want := range expressions {
		if got, err := solve(game("return finish(x = " + expression + ")")); got != want {
			t.Errorf("%s gives %s (%v), want %s", expression, got, err, want)
		}
	}
}

// Sampling rolls the parts of a pool, a deck or an apply, and never lists them, so it is checked apart.
func TestSamplingAgreesOnTheVocabulary(t *testing.T) {
	var seeds []lab.Seed
	for trial := range 3000 {
		seeds = append(seeds, lab.Seed(1).Trial(trial))
	}
	for expression, want := range expressions {
		g, _ := load(game("return finish(x = " + expression + ")"))
		rows, err := g.Play(nil, seeds, nil)
		for outcome := range strings.FieldsSeq(want) {
			value, fraction, _ := strings.Cut(outcome, ":")
			exact, _ := new(big.Rat).SetString(fraction)
			chance, _ := exact.Float64()
			others := slices.DeleteFunc(slices.Clone(rows), func(x float64) bool { return fmt.Sprint(x) == value })
			if share := 1 - float64(len(others))/float64(len(seeds)); err != nil || math.Abs(share-chance) > 0.03 {
				t.Errorf("%s gives %s with chance %v (%v)", expression, outcome, share, err)
			}
		}
	}
}

func TestLoopsAndStalling(t *testing.T) {
	for want, text := range map[string]string{
		"1:1/3 never:2/3": game("if state == 0 and roll(chance(1, 3)): return finish(x = 1)", "return 1"),
		"0:1/2 1:1/2":     game(`if choose(["wait", "bet"], maximize = "x") == "wait": return state`, "return finish(x = roll(chance(1, 2)))"),
		"-12:1/3 10:2/3": game(`if state == 0 and choose(["wait", "bet"], maximize = "x") == "wait": return 0`,
			"if state == 0: return 1 if roll(chance(1, 2)) else finish(x = 10)",
			"if state < 4: return state + 1 if roll(chance(1, 2)) else 1",
			"return 0 if roll(chance(1, 2)) else finish(x = -12)"),
		"7:1": game(`return finish(**{"worked" + "out": 7})`),
	} {
		if got, err := solve(text); got != want {
			t.Errorf("%s gives %s (%v), want %s", text, got, err, want)
		}
	}
}

func TestMistakesHaveTheirLines(t *testing.T) {
	const end = "return finish(x = 1)"
	for want, text := range map[string]string{
		"game.star:3: got newline, want primary expression":       game("x = 1 +", end),
		"game.star:3: undefined: rol (did you mean roll?)":        game("rol(die(6))", end),
		"game.star:4: floored division by zero (in the state 0)":  game("pass", "1 // state", end),
		"game.star:3: roll: got the int 6, and needs a distrib":   game("roll(6)", end),
		"game.star:3: this tests a distribution":                  game("if chance(1, 2): return 1", end),
		"game.star:4: this tests a distribution":                  game("pass", "if D6 == 6: return 1", end) + "D6 = die(6)",
		"game.star:3: this finish does nothing":                   game("finish(x = 2)"),
		"game.star:3: die: it has 0 sides":                        game("die(0)", end),
		"game.star:3: chance: 4 out of 3 is no chance":            game("chance(4, 3)", end),
		"game.star:3: draw: the deck is empty":                    game("draw(deck([]))", end),
		"game.star:3: dice: ":                                     game(`dice("2d")`, end),
		"game.star:3: roll: this belongs in start or step":        game("roll(apply(lambda x: roll(die(2)), die(2)))", end),
		`game.star:3: unknown metric "y"; use x`:                  game(`choose([1, 2], maximize = "y")`, end),
		`game.star:4: this choose names "y", and the one on line`: game(`choose([1, 2], maximize = "x")`, `choose([1, 2], maximize = "y")`, "return finish(x = 1, y = 1)"),
		`game.star:3: finish: x is "yes"`:                         game(`return finish(x = "yes")`),
		"game.star:4: this finish has no y":                       game("if roll(chance(1, 2)): return finish(x = 1, y = 1)", end),
		"game.star:2: a list cannot be part of a state":           game("if state == 0: return [1]", end),
		"game.star:2: a distribution is not an outcome":           game("if state == 0: return die(6)", end),
		"game.star:3: there is no table \"cards\"; give one with": game(`tables["cards"]`, end),
		"game.star:3: append: cannot append to frozen list":       game("SEEN.append(1)", end) + "SEEN = []",
		"game.star:4: integer: the default 9 is not a whole":      game(end) + `params = {"n": integer(9, 1, 5)}`,
		"game.star:1: cannot load x: a script cannot read":        `load("x", "y")`,
		"game.star:1: start must be defined as start(p)":          "def start(): return finish(x = 1)\ndef step(p, s): pass",
		"game.star: the game is endless":                          game("return state + 1"),
		"game.star:3: this is still running after 20 million":     game("while True: state += 1", end),
		"game.star:2: too large to solve: a state or outcome":     game("if state != None: return (state, state)", end),
		"game.star:3: too large to solve: this roll has 1.4e+15":  game("roll(pool(40, die(20)))", end),
	} {
		if _, err := solve(text); !fault.Is(err) || !strings.HasPrefix(err.Error(), want) || errors.Is(err, lab.ErrTooLarge) != strings.Contains(want, "too large") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
