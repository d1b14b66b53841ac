package life

import (
	"math/bits"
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

// editRandomly makes the same random edit to each grid, most often where tiles or edges meet.
func editRandomly(r *rand.Rand, grids ...*Grid) {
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

// compareWithPlain fails unless the kernel's grid equals the plain one in every generation, with edits between.
func compareWithPlain(t rapid.TB, r *rand.Rand, kernel string, width, height, generations int) {
	rule := randomRule(r)
	plain, tuned := newGrid(t, width, height, rule, "plain"), newGrid(t, width, height, rule, kernel)
	for generation := range generations {
		for generation == 0 && r.IntN(6) > 0 || r.IntN(4) == 0 {
			editRandomly(r, plain, tuned)
		}
		plain.Step(1)
		tuned.Step(1)
		if !slices.Equal(rowsOf(tuned), rowsOf(plain)) || tuned.Population() != plain.Population() {
			t.Fatalf("%s on %d × %d differs from the rule in generation %d", rule, width, height, generation+1)
		}
	}
}

func TestKernelsMatchThePlainKernel(t *testing.T) {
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
				compareWithPlain(t, r, kernel, 1+r.IntN(size.widest), 1+r.IntN(size.tallest), 1+r.IntN(size.mostSteps))
			}))
		}
	}
}

// Beyond 32,768 cells across, a tile is two strips.
func TestWidestGridsMatchThePlainKernel(t *testing.T) {
	for i, width := range []int{64 * stripWidth, 64*stripWidth + 1, MaxSide} {
		compareWithPlain(t, lab.Seed(i).Rand(), "auto", width, 4, 8)
	}
}

// A glider must activate each tile that it enters, including across both edges. It moves one cell in four
// generations.
func TestGliderCirclesTheTorus(t *testing.T) {
	const side = 4*stripWidth + 3
	glider, _ := Parse([]byte(gliders["RLE"]))
	g := newGrid(t, side, side, Conway, "auto")
	g.Stamp(glider, -1, 700)
	start := rowsOf(g)
	for range 4 * side {
		g.Step(1)
	}
	if !slices.Equal(rowsOf(g), start) {
		t.Errorf("the glider did not come home; %d cells are left", g.Population())
	}
}

func TestSettledTilesAreSkipped(t *testing.T) {
	blockAndBlinker, _ := Parse([]byte("2o3b3o$2o!"))
	g := newGrid(t, 4096, 4096, Conway, "auto")
	g.Stamp(blockAndBlinker, 1000, 1000)
	for generation, want := range []int{9, 1, 0, 0} {
		active := 0
		for _, tiles := range g.tiles.active {
			active += bits.OnesCount64(tiles)
		}
		if active != want || g.Population() != 7 {
			t.Errorf("generation %d has %d active tiles and %d cells, want %d and 7",
				generation, active, g.Population(), want)
		}
		g.Step(1)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	play := func(workers ...int) []uint64 {
		g := fillWithSoup(newGrid(t, 2500, 4001, Conway, "auto"), 1)
		for i := range 40 {
			g.Step(workers[i%len(workers)])
		}
		return rowsOf(g)
	}
	if want := play(1); !slices.Equal(play(2), want) || !slices.Equal(play(100, 2, 1, 3), want) {
		t.Error("more workers gave other cells")
	}
}

// These grids are too large for the plain kernel, so the reference is a grid on which every tile is kept active.
func TestSkippingTilesChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := lab.Seed(rapid.Uint64().Draw(t, "seed")).Rand()
		width, height, rule := 1+r.IntN(5*stripWidth), 1+r.IntN(6*bandHeight), randomRule(r)
		sleepy, sleepless := newGrid(t, width, height, rule, "auto"), newGrid(t, width, height, rule, "auto")
		for generation := range 200 {
			if r.IntN(10) == 0 {
				editRandomly(r, sleepy, sleepless)
			}
			for band := range sleepless.tiles.active {
				sleepless.tiles.active[band] = sleepless.tiles.wholeBand()
			}
			sleepy.Step(1)
			sleepless.Step(1)
			if generation%20 == 19 && !slices.Equal(rowsOf(sleepy), rowsOf(sleepless)) {
				t.Fatalf("%s on %d × %d differs by generation %d", rule, width, height, generation+1)
			}
		}
	})
}
