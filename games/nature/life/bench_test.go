package life

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

// fillWithSoup makes half of the cells alive.
func fillWithSoup(g *Grid, seed lab.Seed) *Grid {
	r := seed.Rand()
	row := make([]uint64, g.words)
	for y := range g.height {
		for i := range row {
			row[i] = r.Uint64()
		}
		g.SetRow(y, row)
	}
	return g
}

// BenchmarkStep uses as many cores as -cpu gives it.
func BenchmarkStep(b *testing.B) {
	for _, side := range []int{1024, 4096, 16384} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			g := newGrid(b, side, side, Conway, "auto")
			workers := runtime.GOMAXPROCS(0)
			for i := 0; b.Loop(); i++ {
				if i%1000 == 0 {
					fillWithSoup(g, 1)
				}
				g.Step(workers)
			}
		})
	}
}
