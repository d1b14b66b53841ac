package life

import "math/bits"

// Step plays one generation, on at most the given number of cores. The result is the same on any number.
func (g *Grid) Step(workers int) {
	if g.stepper == nil {
		g.stepPlainly()
		return
	}
	tasks, tiles := g.tiles.take()
	if workers = min(workers, tiles/leastShare, len(tasks), mostHands); workers > 1 {
		g.crew.share(g, tasks, workers)
	} else {
		g.stepBands(tasks)
	}
	for _, t := range tasks {
		g.tiles.stir(t.band, t.changed, t.rims)
	}
	g.cells, g.older = g.older, g.cells
}

func (g *Grid) stepBands(tasks []task) {
	for i := range tasks {
		g.stepBand(&tasks[i])
	}
}

func (g *Grid) stepBand(t *task) {
	top := t.band * bandHeight
	bottom := min(top+bandHeight, g.height)
	for rest := t.tiles; rest != 0; rest &= rest - 1 {
		tile := bits.TrailingZeros64(rest)
		area := box{tile << g.tiles.shift, top, min((tile+1)<<g.tiles.shift, g.width), bottom}
		g.noteRims(t, tile, area)
		if g.stepTile(area) {
			t.changed |= 1 << tile
			g.noteRims(t, tile, area)
		}
	}
	if edges := uint64(1 | 1<<(g.tiles.across-1)); t.tiles&edges != 0 || top == 0 || bottom == g.height {
		g.mirror(g.older, top, bottom)
	}
}

// stepTile writes a tile's next generation over its older one, and reports whether the two differ.
func (g *Grid) stepTile(area box) (changed bool) {
	for x := area.left; x < area.right; x += stripWidth {
		watched := &wholeStrip
		if x+stripWidth > g.width {
			watched = &g.lastStrip
		}
		changed = g.stepper(g.older, g.cells, g.rowAt(area.top)+x/64, area.bottom-area.top, watched) || changed
	}
	return changed
}

// noteRims adds the sides on which a tile's older cells may be alive. One that is empty both before and after a step did not change.
func (g *Grid) noteRims(t *task, tile int, area box) {
	if t.crowded {
		t.rims = everySide(t.tiles)
		return
	}
	first, last := area.left/64, (area.right-1)/64
	top, bottom := g.rowAt(area.top), g.rowAt(area.bottom-1)
	var west, east, north, south uint64
	for row := top; row <= bottom; row += g.stride {
		west, east = west|g.older[row+first], east|g.older[row+last]
	}
	for i := first; i <= last; i++ {
		north, south = north|g.older[top+i], south|g.older[bottom+i]
	}
	t.rims.west |= west & 1 << tile
	t.rims.east |= east >> ((area.right - 1) % 64) & 1 << tile
	t.rims.north |= min(north, 1) << tile
	t.rims.south |= min(south, 1) << tile
}
