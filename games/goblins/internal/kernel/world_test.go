package kernel

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/games/goblins/internal/rules"
	"github.com/ludoprobe/ludoprobe/lab"
)

type game struct {
	Width, Height, Weeks int
	Tribes               []rules.Tribe
}

// randomGame uses its own generator, because rapid favours small numbers, which would give games with little fighting.
func randomGame(seed lab.Seed, maxSide, maxTribes, maxWeeks int) game {
	r := seed.Rand()
	shares := func() rules.Shares {
		step := []int{1, 10, 50}[r.IntN(3)] // round shares cause exact ties
		exp := step * r.IntN(100/step+1)
		eco := step * r.IntN((100-exp)/step+1)
		return rules.Shares{Tech: (100 - exp - eco) * r.IntN(2), Exp: exp, Eco: eco}
	}
	g := game{Width: 3 + r.IntN(maxSide-2), Height: 3 + r.IntN(maxSide-2), Weeks: 1 + r.IntN(maxWeeks)}
	cells := r.Perm(g.Width * g.Height)
	withCopies := r.IntN(3) == 0
	withHeadStart := r.IntN(3) == 0
	for i, cell := range cells[:1+r.IntN(min(maxTribes, len(cells)))] {
		t := rules.Tribe{Shares: shares(), NewShares: shares(), SwitchWeek: 1 + r.IntN(g.Weeks)}
		if withHeadStart { // so that a short game has archers, catapults and the highest levels
			t.Military.Points = float64(r.IntN(1000) << r.IntN(24))
			t.Civil.Points = float64(r.IntN(1000) << r.IntN(24))
		}
		if withCopies && i > 0 {
			t = g.Tribes[r.IntN(min(i, 2))]
		}
		t.X, t.Y = cell%g.Width, cell/g.Width
		g.Tribes = append(g.Tribes, t)
	}
	return g
}

// compareWithReference fails unless every cell and tribe is bit-identical to the reference's in every week.
func compareWithReference(t *rapid.T, optimised *World, g game) {
	var reference rules.World
	want, got := slices.Clone(g.Tribes), slices.Clone(g.Tribes)
	reference.Start(g.Width, g.Height, want)
	optimised.Start(g.Width, g.Height, got)
	for week := 1; week <= g.Weeks; week++ {
		reference.PlayWeek()
		optimised.PlayWeek()
		for y := range g.Height {
			for x := range g.Width {
				wantOwner, wantPopulation := reference.Cell(x, y)
				owner, population := optimised.Cell(x, y)
				if owner != wantOwner || population != wantPopulation {
					t.Fatalf("week %d, cell (%d, %d): tribe %d has %v, want tribe %d with %v\n%+v",
						week, x, y, owner, population, wantOwner, wantPopulation, g)
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("week %d: tribes are %+v, want %+v", week, got, want)
		}
	}
}

// TestMain fixes the seed, so that a failure can be reproduced. Pass -rapid.seed=0 to try new games.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func TestBackendsMatchReference(t *testing.T) {
	for _, backend := range Backends() {
		world := backend.NewWorld() // reused, to check that no state survives from the previous game
		for _, size := range []struct {
			name                         string
			maxSide, maxTribes, maxWeeks int
		}{
			{name: "tiny maps", maxSide: 6, maxTribes: 6, maxWeeks: 2000},
			{name: "odd sizes", maxSide: 23, maxTribes: 12, maxWeeks: 1200},
			{name: "many tribes", maxSide: 41, maxTribes: 1000, maxWeeks: 300},
		} {
			t.Run(backend.Name+"/"+size.name, rapid.MakeCheck(func(t *rapid.T) {
				seed := lab.Seed(rapid.Uint64().Draw(t, "seed"))
				compareWithReference(t, world, randomGame(seed, size.maxSide, size.maxTribes, size.maxWeeks))
			}))
		}
	}
}

// avo allocates registers 16 to 31 when the lower ones run out, which would make the AVX2 code need AVX-512.
func TestAVX2UsesNoAVX512Registers(t *testing.T) {
	source, err := os.ReadFile("kernel_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	avx2Code, _, _ := strings.Cut(string(source), "AVX512(SB)")
	if found := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[KZ]\d+)\b`).FindString(avx2Code); found != "" {
		t.Errorf("the AVX2 backend uses %s", found)
	}
}
