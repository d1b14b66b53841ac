package life

import "math/bits"

// Step plays one generation, on at most the given number of cores. The result is the same on any number.
func (g *Grid) Step(workers int) {
	if g.stepper == nil {
		g.stepPlain()
		return
	}
	tasks, tiles := g.tiles.takeTasks()
	if workers = min(workers, tiles/minTilesPerWorker, len(tasks), maxWorkers); workers > 1 {
		g.pool.run(g, tasks, workers)
	} else {
		g.stepBands(tasks)
	}
	for _, t := range tasks {
		g.tiles.activate(t.band, t.changed, t.edges)
	}
	g.cells, g.previous = g.previous, g.cells
}

func (g *Grid) stepBands(tasks []bandTask) {
	for i := range tasks {
		g.stepBand(&tasks[i])
	}
}

func (g *Grid) stepBand(t *bandTask) {
	top := t.band * bandHeight
	bottom := min(top+bandHeight, g.height)
	for rest := t.tiles; rest != 0; rest &= rest - 1 {
		tile := bits.TrailingZeros64(rest)
		area := box{tile << g.tiles.shift, top, min((tile+1)<<g.tiles.shift, g.width), bottom}
		g.recordLiveEdges(t, tile, area)
		if g.stepTile(area) {
			t.changed |= 1 << tile
			g.recordLiveEdges(t, tile, area)
		}
	}
	if edges := uint64(1 | 1<<(g.tiles.across-1)); t.tiles&edges != 0 || top == 0 || bottom == g.height {
		g.updateGhosts(g.previous, top, bottom)
	}
}

// stepTile writes a tile's next generation over its older one, and reports whether the two differ.
func (g *Grid) stepTile(area box) (changed bool) {
	for x := area.left; x < area.right; x += stripWidth {
		watched := &fullStripMask
		if x+stripWidth > g.width {
			watched = &g.lastStripMask
		}
		changed = g.stepper(g.previous, g.cells, g.rowStart(area.top)+x/64, area.bottom-area.top, watched) || changed
	}
	return changed
}

// recordLiveEdges adds the sides on which a tile's older cells may be alive. One that is empty both before and after a step did not change.
func (g *Grid) recordLiveEdges(t *bandTask, tile int, area box) {
	if t.allChanging {
		t.edges = allEdges(t.tiles)
		return
	}
	first, last := area.left/64, (area.right-1)/64
	top, bottom := g.rowStart(area.top), g.rowStart(area.bottom-1)
	var west, east, north, south uint64
	for row := top; row <= bottom; row += g.stride {
		west, east = west|g.previous[row+first], east|g.previous[row+last]
	}
	for i := first; i <= last; i++ {
		north, south = north|g.previous[top+i], south|g.previous[bottom+i]
	}
	t.edges.west |= west & 1 << tile
	t.edges.east |= east >> ((area.right - 1) % 64) & 1 << tile
	t.edges.north |= min(north, 1) << tile
	t.edges.south |= min(south, 1) << tile
}
