package script

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/script/engine"
	"github.com/ludoprobe/ludoprobe/lab"
)

func TestMain(m *testing.M) {
	ServeIfChild()
	m.Run()
}

var quiet = op.Env{Warn: func(string) {}, Progress: func(string, int, int) {}}

func example(t *testing.T, name string) op.File {
	data, err := os.ReadFile(filepath.Join("../../examples", name))
	if err != nil {
		t.Fatal(err)
	}
	return op.File{Name: name, Data: data}
}

func open(t *testing.T, file op.File, settings ...string) (*Model, lab.Values) {
	t.Helper()
	model, err := Open(t.Context(), quiet, file, op.NamedFiles{{Name: "units", File: example(t, "units.csv")}}, "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(model.Close)
	values, err := model.Schema().Values(settings...)
	if err != nil {
		t.Fatal(err)
	}
	return model, values
}

func analyse(t *testing.T, name string, settings ...string) engine.Analysis {
	t.Helper()
	model, values := open(t, example(t, name), settings...)
	analysis, err := model.Analyse(t.Context(), values, 0)
	if err != nil {
		t.Fatal(err)
	}
	return analysis
}

// win is the outcome in which the first metric is highest.
func win(a engine.Analysis) lab.Outcome { return a.Metrics[0][len(a.Metrics[0])-1] }

func TestKnownFractions(t *testing.T) {
	// Gambler's ruin is (r^coins − 1) / (r^goal − 1), where r is the odds against a bet.
	lessOne := func(power int64) *big.Rat {
		top, bottom := new(big.Int).Exp(big.NewInt(51), big.NewInt(power), nil), new(big.Int).Exp(big.NewInt(49), big.NewInt(power), nil)
		return new(big.Rat).SetFrac(top.Sub(top, bottom), bottom)
	}
	for name, want := range map[string]*big.Rat{
		"craps.star": big.NewRat(244, 495),
		"hand.star":  big.NewRat(18472, 54145),
		"ruin.star":  new(big.Rat).Quo(lessOne(10), lessOne(20)),
	} {
		if got := win(analyse(t, name)).Exact; got.Cmp(want) != 0 {
			t.Errorf("%s gives %v, want %v", name, got, want)
		}
	}
}

func TestKnownChances(t *testing.T) {
	if got := win(analyse(t, "risk.star", "attackers=30", "defenders=30")); math.Abs(got.Chance-0.6761136326) > 1e-10 || got.Exact == nil {
		t.Errorf("Risk gives %v", got.Chance)
	}
	// A fair walk this long is left too seldom to be swept.
	model, values := open(t, example(t, "ruin.star"), "edge=0.5", "coins=1234", "goal=20000")
	if got, err := model.Solve(t.Context(), values); err != nil || math.Abs(got.Metrics[0][1].Chance-1234.0/20000) > 1e-12 {
		t.Errorf("a long fair walk gives %+v, %v", got, err)
	}
}

// pigByIteration is a second opinion on Pig, written as Neller and Presser (2004) state it. bench/lab plays to 100.
func pigByIteration(goal int) float64 {
	wins := map[[3]int]float64{}
	at := func(mine, theirs, points int) float64 {
		if mine+points >= goal {
			return 1
		}
		return wins[[3]int{mine, theirs, points}]
	}
	for sum := 2 * (goal - 1); sum >= 0; sum-- {
		for range 200 {
			for mine := max(sum-goal+1, 0); mine <= min(sum, goal-1); mine++ {
				for theirs, points := sum-mine, goal-1-mine; points >= 0; points-- {
					roll := 1 - at(theirs, mine, 0)
					for face := 2; face <= 6; face++ {
						roll += at(mine, theirs, points+face)
					}
					wins[[3]int{mine, theirs, points}] = max(roll/6, 1-at(theirs, mine+points, 0))
				}
			}
		}
	}
	return at(0, 0, 0)
}

// This one is large enough to be laid out on all cores.
func TestPig(t *testing.T) {
	if got, want := win(analyse(t, "pig.star", "goal=30")).Chance, pigByIteration(30); math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSamplingAgreesWithSolvingOnEveryExample(t *testing.T) {
	paths, _ := filepath.Glob("../../examples/*.star")
	if len(paths) < 8 {
		t.Fatalf("found only %v", paths)
	}
	for _, path := range paths {
		name := filepath.Base(path)
		model, values := open(t, example(t, name), map[string][]string{"pig.star": {"goal=15"}, "well.star": {"left=well"}}[name]...)
		study := lab.Study{Model: model, Values: values, Seed: 1}
		solved, err := study.Measure(t.Context(), []lab.Values{values}, 2)
		sampled, sampleErr := study.Run(t.Context(), 4000)
		if err := errors.Join(err, sampleErr); err != nil || solved[0].Runs != 0 {
			t.Fatal(name, err)
		}
		for i, exact := range solved[0].Metrics {
			if mean := sampled.Metrics[i].Mean(); math.Abs(mean.Value-exact.Value) > 1.7*mean.Margin() {
				t.Errorf("%s, metric %d: sampled %+v, solved %v", name, i, mean, exact.Value)
			}
		}
	}
}

func TestAScriptThatEatsMemoryEndsAlone(t *testing.T) {
	const glutton = `
params = {"size": integer(1, 1, 1000000000)}
def start(p): return 0
def step(p, state): return finish(cells = len([0] * p.size))`
	model, values := open(t, op.File{Name: "glutton.star", Data: []byte(glutton)})
	_, err := model.Solve(t.Context(), values.With("size", 200_000_000))
	if want := "glutton.star: the script needs more than 2 GiB of memory, which is the limit"; !fault.Is(err) || err.Error() != want {
		t.Errorf("got %v", err)
	}
	if solution, err := model.Solve(t.Context(), values); err != nil || solution.Metrics[0][0].Value != 1 {
		t.Errorf("afterwards it gives %+v, %v", solution, err)
	}
}

func TestTables(t *testing.T) {
	read := func(text string) string {
		table, err := readTable(op.NamedFile{Name: "cards", File: op.File{Name: "cards.csv", Data: []byte(text)}}, "", quiet.Warn)
		if err != nil {
			return err.Error()
		}
		return fmt.Sprintf("%v %#v", table.Columns, table.Rows)
	}
	for text, want := range map[string]string{
		"My cards;;\n\nName;Mana cost;Hit %\n007;2;12,5%\nOgre;;50%\nImp;1,5;1%": `[name mana_cost hit] {{"007", 2, 0.125}, {"Ogre", interface {}(nil), 0.5}, {"Imp", 1.5, 0.01}}`,
		"name,cost\na,1\nb,2\nc,l0":       `cards.csv:4: cost is "l0"; the rest of its column are numbers`,
		"name;cost\na;1,200":              `cards.csv:2: cost is "1,200"; that mark may be for thousands or for decimals, so leave it out, or add a 0 after the decimals`,
		"name,Cost,cost\na,1,2":           "cards.csv:1: two columns are called cost; rename one",
		"name,,cost\na,1,2":               "cards.csv:2: column 2 has a value, but no name in the header on line 1",
		"flies,odds\nTRUE,2.9%\nfalse,1%": "[flies odds] {{true, 0.029}, {false, 0.01}}",
		"a,1\nb,2":                        "cards.csv:1: the table needs a header that names its columns, and this row has numbers",
	} {
		if got := strings.NewReplacer("[][]interface {}", "", "[]interface {}", "").Replace(read(text)); got != want {
			t.Errorf("%q gives\n%s\nwant\n%s", text, got, want)
		}
	}
}

func TestACallOutlivesAnotherThatIsGivenUp(t *testing.T) {
	model, values := open(t, example(t, "craps.star"))
	first, played := model.child, make(chan error)
	go func() {
		_, err := model.Play(t.Context(), values, make([]lab.Seed, 20_000))
		played <- err
	}()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, _ = first.call(ctx, Request{Values: values, Seeds: make([]lab.Seed, 1_000_000)})
	if err := <-played; err != nil {
		t.Error(err)
	}
}
