package life

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/lab"
)

func newGrid(t rapid.TB, width, height int, rule Rule, kernel string) *Grid {
	t.Helper()
	g, err := NewGrid(width, height, rule)
	if err == nil {
		err = g.UseKernel(kernel)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func rowsOf(g *Grid) (words []uint64) {
	for y := range g.height {
		words = g.AppendRow(words, y)
	}
	return words
}

func randomRule(r *rand.Rand) Rule {
	if r.IntN(2) == 0 {
		return Conway
	}
	return Rule(r.IntN(1<<18)) &^ 1
}

// meddle makes the same random edit to each grid, most often where tiles or edges meet.
func meddle(r *rand.Rand, grids ...*Grid) {
	width, height := grids[0].Size()
	x := []int{r.IntN(width), 0, stripWidth * r.IntN(width/stripWidth+1)}[r.IntN(3)] - r.IntN(6)
	y := []int{r.IntN(height), 0, bandHeight * r.IntN(height/bandHeight+1)}[r.IntN(3)] - r.IntN(6)
	cells, side, wholeRow := r.Uint64(), 1+r.IntN(8), r.IntN(8) == 0
	for _, g := range grids {
		if wholeRow {
			g.SetRow(y, slices.Repeat([]uint64{cells}, side*side))
			continue
		}
		for i := range side * side {
			g.Set(x+i%side, y+i/side, cells>>i&1 == 1)
		}
	}
}

// holdToRule fails unless the kernel's grid equals the plain one in every generation, with edits between.
func holdToRule(t rapid.TB, r *rand.Rand, kernel string, width, height, generations int) {
	rule := randomRule(r)
	plain, tuned := newGrid(t, width, height, rule, "plain"), newGrid(t, width, height, rule, kernel)
	for generation := range generations {
		for generation == 0 && r.IntN(6) > 0 || r.IntN(4) == 0 {
			meddle(r, plain, tuned)
		}
		plain.Step(1)
		tuned.Step(1)
		if !slices.Equal(rowsOf(tuned), rowsOf(plain)) || tuned.Population() != plain.Population() {
			t.Fatalf("%s on %d × %d differs from the rule in generation %d", rule, width, height, generation+1)
		}
	}
}

func TestKernelsEqualTheRule(t *testing.T) {
	for _, kernel := range slices.DeleteFunc(Kernels(), func(name string) bool { return name == "plain" }) {
		for _, size := range []struct {
			name                       string
			widest, tallest, mostSteps int
		}{
			{"tiny tori", 5, 5, 20},
			{"odd sizes", 140, 40, 12},
			{"wide", 2100, 5, 12},
			{"tall", 9, 170, 40},
		} {
			t.Run(kernel+"/"+size.name, rapid.MakeCheck(func(t *rapid.T) {
				r := lab.Seed(rapid.Uint64().Draw(t, "seed")).Rand()
				holdToRule(t, r, kernel, 1+r.IntN(size.widest), 1+r.IntN(size.tallest), 1+r.IntN(size.mostSteps))
			}))
		}
	}
}
