package life

import (
	"math/bits"
	"sync"

	"github.com/ludoprobe/ludoprobe/games/nature/life/internal/kernel"
)

// leastShare is the fewest tiles that repay waking another core.
const leastShare = 128

// Step plays one generation, on at most the given number of cores. The result is the same on any number.
func (g *Grid) Step(workers int) {
	if g.stepper == nil {
		g.stepPlainly()
		return
	}
	tasks, tiles := g.tiles.wake()
	if workers = min(workers, tiles/leastShare, len(tasks)); workers > 1 {
		g.share(tasks, workers)
	} else {
		g.stepBands(tasks)
	}
	g.cells, g.older = g.older, g.cells
}

// share gives each worker neighbouring bands, so that from step to step it finds them in its cache.
func (g *Grid) share(tasks []task, workers int) {
	var group sync.WaitGroup
	for i := range workers {
		group.Go(func() { g.stepBands(tasks[i*len(tasks)/workers : (i+1)*len(tasks)/workers]) })
	}
	group.Wait()
}

func (g *Grid) stepBands(tasks []task) {
	edges := uint64(1 | 1<<(g.tiles.across-1))
	for _, t := range tasks {
		top := t.band * bandHeight
		bottom := min(top+bandHeight, g.height)
		var changed uint64
		for rest := t.tiles; rest != 0; rest &= rest - 1 {
			if tile := bits.TrailingZeros64(rest); g.stepTile(tile, top, bottom) {
				changed |= 1 << tile
			}
		}
		g.tiles.bands[t.band].settle(changed)
		if t.tiles&edges != 0 || top == 0 || bottom == g.height {
			g.mirror(g.older, top, bottom)
		}
	}
}

// stepTile writes a tile's next generation over its older one, and reports whether the two differ.
func (g *Grid) stepTile(tile, top, bottom int) (changed bool) {
	strips := 1 << g.tiles.shift / stripWidth
	for strip := tile * strips; strip < min((tile+1)*strips, g.strips); strip++ {
		watched := &wholeStrip
		if strip == g.strips-1 {
			watched = &g.lastStrip
		}
		changed = g.stepper(g.older, g.cells, g.rowAt(top)+strip*kernel.Words, bottom-top, watched) || changed
	}
	return changed
}
