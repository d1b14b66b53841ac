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

// randomGame draws from a seed, since rapid's own taste for small numbers would make few wars.
func randomGame(seed lab.Seed, widest, mostTribes, mostWeeks int) game {
	r := seed.Rand()
	shares := func() rules.Shares {
		grain := []int{1, 10, 50}[r.IntN(3)] // round shares make exact ties
		exp := grain * r.IntN(100/grain+1)
		eco := grain * r.IntN((100-exp)/grain+1)
		return rules.Shares{Tech: (100 - exp - eco) * r.IntN(2), Exp: exp, Eco: eco}
	}
	g := game{Width: 3 + r.IntN(widest-2), Height: 3 + r.IntN(widest-2), Weeks: 1 + r.IntN(mostWeeks)}
	places := r.Perm(g.Width * g.Height)
	copies, advanced := r.IntN(3) == 0, r.IntN(3) == 0
	for i, place := range places[:1+r.IntN(min(mostTribes, len(places)))] {
		t := rules.Tribe{Shares: shares(), NewShares: shares(), SwitchWeek: 1 + r.IntN(g.Weeks)}
		if advanced { // brings archers, catapults and the highest levels within a short game
			t.Military.Points = float64(r.IntN(1000) << r.IntN(24))
			t.Civil.Points = float64(r.IntN(1000) << r.IntN(24))
		}
		if copies && i > 0 {
			t = g.Tribes[r.IntN(min(i, 2))]
		}
		t.X, t.Y = place%g.Width, place/g.Width
		g.Tribes = append(g.Tribes, t)
	}
	return g
}

// holdToRules fails unless every cell and tribe equals the plain world's, to the bit, in every week.
func holdToRules(t *rapid.T, tuned *World, g game) {
	var plain rules.World
	want, got := slices.Clone(g.Tribes), slices.Clone(g.Tribes)
	plain.Start(g.Width, g.Height, want)
	tuned.Start(g.Width, g.Height, got)
	for week := 1; week <= g.Weeks; week++ {
		plain.PlayWeek()
		tuned.PlayWeek()
		for y := range g.Height {
			for x := range g.Width {
				wantOwner, wantPopulation := plain.Cell(x, y)
				if owner, population := tuned.Cell(x, y); owner != wantOwner || population != wantPopulation {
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

// TestMain fixes the seed, so that a failure repeats. Give -rapid.seed=0 to try new games.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func TestPathsEqualTheRules(t *testing.T) {
	for _, path := range Paths() {
		world := path.NewWorld() // shared, to show that nothing is left over from the last game
		for _, size := range []struct {
			name                      string
			widest, tribes, mostWeeks int
		}{
			{"tiny tori", 6, 6, 2000},
			{"odd sizes", 23, 12, 1200},
			{"crowds", 41, 1000, 300},
		} {
			t.Run(path.Name+"/"+size.name, rapid.MakeCheck(func(t *rapid.T) {
				seed := lab.Seed(rapid.Uint64().Draw(t, "seed"))
				holdToRules(t, world, randomGame(seed, size.widest, size.tribes, size.mostWeeks))
			}))
		}
	}
}

// avo hands out the upper registers when the lower run short, which would make AVX2 code need AVX-512.
func TestAVX2KeepsToItsRegisters(t *testing.T) {
	source, err := os.ReadFile("kernel_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	avx2, _, _ := strings.Cut(string(source), "AVX512(SB)")
	if found := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[KZ]\d+)\b`).FindString(avx2); found != "" {
		t.Errorf("the AVX2 path uses %s", found)
	}
}
