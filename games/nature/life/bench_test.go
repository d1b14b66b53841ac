package life

import (
	"fmt"
	"testing"

	"github.com/ludoprobe/ludoprobe/lab"
)

// fillWithSoup makes half of the cells alive.
func fillWithSoup(g *Grid, seed lab.Seed) *Grid {
	r, row := seed.Rand(), make([]uint64, g.words)
	for y := range g.height {
		for i := range row {
			row[i] = r.Uint64()
		}
		g.SetRow(y, row)
	}
	return g
}

func BenchmarkStep(b *testing.B) {
	for _, side := range []int{1024, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			g := newGrid(b, side, side, Conway, "auto")
			for i := 0; b.Loop(); i++ {
				if i%1000 == 0 {
					fillWithSoup(g, 1)
				}
				g.Step(1)
			}
		})
	}
}
