package life

import (
	"image"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/nature/life"
	"github.com/ludoprobe/ludoprobe/lab"
)

func TestEveryLiveCellIsInItsDot(t *testing.T) {
	r := lab.Seed(1).Rand()
	for _, torus := range []image.Point{{1, 1}, {70, 30}, {1024, 9}, {1025, 300}, {40, 5000}, {life.MaxSide, 70}} {
		grid, err := life.NewGrid(torus.X, torus.Y, life.Conway)
		if err != nil {
			t.Fatal(err)
		}
		var area image.Rectangle
		cells := map[image.Point]bool{}
		for range 50 {
			cell := image.Pt(r.IntN(torus.X), r.IntN(torus.Y))
			grid.Set(cell.X, cell.Y, true)
			cells[cell], area = true, area.Union(image.Rectangle{cell, cell.Add(image.Pt(1, 1))})
		}
		if got := liveArea(grid); got != area {
			t.Fatalf("on %v the live area is %v, want %v", torus, got, area)
		}
		v := newView(area, torus)
		if size := v.dots().Mul(v.dotPixels); max(size.X, size.Y) > maxViewPixels {
			t.Errorf("the view of %v takes %v pixels", torus, size)
		}
		counts := v.countLive(grid)
		for cell := range cells {
			dot := cell.Sub(v.cells.Min).Div(v.dotCells)
			counts[dot.Y*v.dots().X+dot.X]--
		}
		for dot, extra := range counts {
			if extra != 0 {
				t.Fatalf("on %v dot %d is out by %d", torus, dot, extra)
			}
		}
	}
}
