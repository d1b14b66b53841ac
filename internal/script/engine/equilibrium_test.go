package engine

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/script/solver"
	"github.com/ludoprobe/ludoprobe/internal/script/treetest"
	"github.com/ludoprobe/ludoprobe/lab"
)

func solveText(t *testing.T, text string, settings ...string) (*Game, Analysis, error) {
	t.Helper()
	g, err := loadText(text)
	if err != nil {
		t.Fatal(err)
	}
	values, err := g.Schema().Values(settings...)
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := g.Solve(values, Normal, SolveOptions{Fractions: true, MaxPolicyRows: math.MaxInt})
	return g, analysis, err
}

func meanOf(outcomes []lab.Outcome) (mean float64) {
	for _, o := range outcomes {
		mean += o.Value * o.Chance
	}
	return mean
}

// The values for poker and Liar's dice are published. The others come from a separate program.
func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		script   string
		settings []string
		method   solver.Method
		scores   []float64
		within   float64
		tree     func() *treetest.Node
	}{
		{"kuhn", nil, solver.CFR, []float64{-1.0 / 18}, 0.0003, treetest.Kuhn},
		{"leduc", nil, solver.CFR, []float64{-0.0856}, 0.0004, treetest.Leduc},
		{"liars_dice", nil, solver.CFR, []float64{-7.0 / 258}, 0.0002, treetest.LiarsDice},
		{"bids", []string{"cards=3"}, solver.MatrixGames, []float64{-1}, 1e-9, nil},
		{"bids", []string{"cards=4"}, solver.MatrixGames, []float64{-0.8097}, 0.003, nil},
		{"race", nil, solver.BackwardInduction, []float64{0.4539629591879287, 0.3148672316049383, 0.23116980920713312}, 1e-9, nil},
	} {
		t.Run(c.script, func(t *testing.T) {
			t.Parallel()
			_, analysis, err := solveText(t, readScript(t, c.script), c.settings...)
			if err != nil {
				t.Fatal(err)
			}
			e := analysis.Equilibrium
			if e.Method != c.method || e.Forgets || e.Exploitability > DefaultExploitability {
				t.Errorf("got %+v", e)
			}
			for player, want := range c.scores {
				if got := meanOf(analysis.Metrics[player]); math.Abs(got-want) > c.within {
					t.Errorf("player %d scores %v, want %v", player, got, want)
				}
			}
			if c.tree != nil {
				checkExploitability(t, c.tree(), analysis)
			}
		})
	}
}

func checkExploitability(t *testing.T, tree *treetest.Node, analysis Analysis) {
	chances := map[string][]float64{}
	for _, row := range analysis.Policy {
		for _, option := range row.Strategy {
			chances[row.Sees] = append(chances[row.Sees], option.Chance)
		}
	}
	want := treetest.Exploitability(tree, func(n *treetest.Node) []float64 { return chances[n.Sees] })
	if got := analysis.Equilibrium.Exploitability; math.Abs(got-want) > 1e-9 || len(chances) != analysis.Decisions {
		t.Errorf("the exploitability is %v in %d situations, but a plain best response gives %v in %d",
			got, analysis.Decisions, want, len(chances))
	}
}

// Each of these games has a value that can be worked out by hand.
var mixedGames = []struct {
	name, script string
	value        float64
}{
	{"a pick that is repeated after a tie", `
def start(p): return 0
def step(p, s):
    a, b = together([range(3), range(3)])
    if a == b: return s
    return finish(scores = (1, 0) if (a - b) % 3 == 1 else (0, 1))`, 0.5},
	{"together with sees", `
def start(p): return roll(die(2))
def step(p, card):
    a, b = together([[1, 2], [1, 2]], sees = [card, None])
    won = int(a == card) + int(b != card)
    return finish(scores = (won, 2 - won))`, 1.5},
	{"together in which only one player has a pick", `
def start(p): return 0
def step(p, s):
    a, b = together([[None], [3, 1, 2]])
    return finish(scores = (b, -b))`, 1},
	{"a roll and a choice before a secret in the same step", `
def start(p): return 0
def step(p, s):
    stake = sum(roll(pool(2, die(2)))) * choose([5, 1], player = 1)
    hand = choose(["left", "right"], player = 0)
    won = 0 if hand == choose(["left", "right"], player = 1, sees = stake) else stake
    return finish(scores = (won, -won))`, 1.5},
	{"a deal that is repeated after a tie, then a secret, then together", `
def start(p): return ("deal",)
def step(p, s):
    if s[0] == "deal":
        a, b = roll(die(3)), roll(die(3))
        return s if a == b else ("guess", a, b)
    if s[0] == "guess":
        is_right = choose([True, False], player = 0, sees = s[1]) == (s[1] > s[2])
        return ("pennies", int(is_right))
    a, b = together([[0, 1], [0, 1]])
    won = s[1] + (1 + 2 * a if a == b else 0)
    return finish(scores = (won, -won))`, 5.0/6 + 3.0/4},
	{"forty rounds with a new secret in each", `
def start(p): return (0, 0)
def step(p, s):
    turn, lead = s
    if turn == 40: return finish(scores = (lead, -lead))
    hand = choose([0, 1], player = 1, sees = s)
    return (turn + 1, lead + (1 + 2 * hand if hand == choose([0, 1], player = 0, sees = s) else 0))`, 30},
	{"one player with a secret", `
def start(p): return roll(die([1, 2, 2]))
def step(p, card): return finish(scores = [choose([1, 2], player = 0, sees = None) == card])`, 2.0 / 3},
}

func TestMixedGames(t *testing.T) {
	for _, c := range mixedGames {
		g, analysis, err := solveText(t, c.script)
		if err != nil {
			t.Fatal(c.name, err)
		}
		got := meanOf(analysis.Metrics[0])
		if !(math.Abs(got-c.value) <= 2*DefaultExploitability) || g.Warnings() != nil {
			t.Errorf("%s: player 0 scores %v, want %v; warnings: %q", c.name, got, c.value, g.Warnings())
		}
	}
}

// Against any other bot, best must have a move everywhere, and get at least the game's value.
func TestBestGetsTheValueAgainstAnyBot(t *testing.T) {
	type game struct {
		script string
		value  float64
	}
	games := []game{{readScript(t, "kuhn"), -1.0 / 18}, {readScript(t, "bids"), -0.8097}}
	for _, c := range mixedGames[:5] {
		games = append(games, game{c.script, c.value})
	}
	const runs, tolerance = 3000, 0.1
	for _, g := range games {
		for _, bots := range [][]string{{"best", "best"}, {"best", "random"}, {"random", "best"}} {
			means, err := meansWithBots(g.script, runs, false, bots...)
			gain := means["score_0"] - g.value
			if err != nil || bots[0] == "best" && gain < -tolerance || bots[1] == "best" && gain > tolerance {
				t.Errorf("%v score %v (%v), but the value is %v in %s", bots, means["score_0"], err, g.value, g.script)
			}
		}
	}
}

func TestBestPlaysAScriptThatMaximizes(t *testing.T) {
	means, err := meansWithBots(`
def start(p): return 0
def step(p, s):
    x = roll(dice("2d6"))
    return finish(miss = abs(x - choose(range(2, 13), minimize = "miss")))`, 200, false, BestBot)
	if miss, found := means["miss"]; err != nil || !found || miss != 0 {
		t.Errorf("got %v, %v", means, err)
	}
}

func TestForgettingIsReportedWithItsLine(t *testing.T) {
	g, analysis, err := solveText(t, `def start(p): return roll(die(2))
def step(p, card):
    choose(["wait", "pause"], player = 0, sees = card)
    won = int(choose([1, 2], player = 0, sees = "nothing") == card)
    return finish(scores = (won, -won))`)
	if err != nil {
		t.Fatal(err)
	}
	// A player who remembered the card would gain 1/2, and the other player nothing.
	if e := analysis.Equilibrium; !e.Forgets || math.Abs(e.Exploitability-0.25) > 1e-9 {
		t.Errorf("got %+v", e)
	}
	isExpected := func(w string) bool {
		return strings.HasPrefix(w, "game.star:4: this sees forgets what player 0 once knew") &&
			strings.Contains(w, `sees = "nothing" both after choosing "pause" on line 3 with sees = 2, and after`)
	}
	if !slices.ContainsFunc(g.Warnings(), isExpected) {
		t.Errorf("the warnings are %q", g.Warnings())
	}
}

func TestRefusalsNameTheirReasonAndLine(t *testing.T) {
	const (
		start  = "def start(p): return roll(die(2))\ndef step(p, s):\n"
		secret = start + "    x = choose([1, 2], player = 0, sees = 0)\n"
	)
	for script, want := range map[string]string{
		secret + "    return finish(scores = (x, s, 0))":                           "secrets (sees) and 3 players",
		secret + "    return finish(scores = (x, s))":                              "secrets (sees), and the two scores",
		secret + "    return roll(die(2)) if x == s else finish(scores = (x, -x))": "can repeat for ever",
		start + "    return finish(scores = together([[1, 2], [1, 2]]))":           "(together), and the two scores",
		start + "    return finish(scores = together([[1, 2], [1, 2], [1]]))":      "(together) and 3 players",
	} {
		_, _, err := solveText(t, script)
		if !errors.Is(err, lab.ErrTooLarge) || !strings.HasPrefix(err.Error(), "game.star:3: the game cannot be solved") ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlySmallGamesArePreparedForBest(t *testing.T) {
	for name, want := range map[string]error{"leduc": nil, "race": nil, "bids": nil, "connect_four": lab.ErrTooLarge} {
		g, err := loadText(readScript(t, name))
		if err != nil {
			t.Fatal(err)
		}
		values, _ := g.Schema().Values()
		if err := g.PrepareBestBot(values, Quick); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestRandomGamesShowThatThereAreTooManyStates(t *testing.T) {
	_, _, err := solveText(t, `
def start(p): return (0, 0)
def step(p, state):
    turn, digits = state
    if turn == 16: return finish(x = digits)
    return (turn + 1, 10 * digits + choose(range(10), maximize = "x"))`)
	if !errors.Is(err, lab.ErrTooLarge) || !strings.Contains(err.Error(), "random games, the game has more than") {
		t.Errorf("got %v", err)
	}
}
