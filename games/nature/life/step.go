package life

import (
	"math/bits"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/nature/life/internal/kernel"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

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

// stepTile overwrites a tile's previous generation with its next one, and reports whether the two differ.
func (g *Grid) stepTile(area box) (changed bool) {
	for x := area.left; x < area.right; x += stripWidth {
		mask := &fullStripMask
		if x+stripWidth > g.width {
			mask = &g.lastStripMask
		}
		at := g.rowStart(area.top) + x/64
		changed = g.stepper(g.previous, g.cells, at, area.bottom-area.top, mask) || changed
	}
	return changed
}

// recordLiveEdges records the edges on which a tile has live cells in g.previous. It is called before and after the
// tile is stepped, because an edge that is empty both times cannot have changed.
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

// Kernels lists those of "avx512", "avx2", "portable" and "plain" that can run here, the fastest first.
func Kernels() []string {
	var names []string
	for _, path := range kernel.Paths() {
		names = append(names, path.Name)
	}
	return append(names, "plain")
}

// UseKernel picks the code that steps the grid: one of [Kernels], or "" or "auto" for the first,
// which a new grid uses. It never changes a result.
func (g *Grid) UseKernel(name string) error {
	name = strings.ToLower(name)
	for _, path := range kernel.Paths() {
		if name == path.Name || name == "" || name == "auto" {
			g.stepper = path.Stepper(uint32(g.rule), g.stride)
			return nil
		}
	}
	switch name {
	case "plain":
		g.stepper = nil
		return nil
	case "avx512", "avx2":
		return fault.Newf("the %s kernel cannot run on this processor or in this build; use %s",
			name, fault.JoinOr(Kernels()))
	}
	return fault.Unknown("kernel", name, append(Kernels(), "auto"))
}

// stepPlain is the reference implementation, which visits every cell. Tests compare every kernel with it.
func (g *Grid) stepPlain() {
	next := make([]uint64, g.height*g.words)
	for y := range g.height {
		for x := range g.width {
			if g.rule.lives(g.Alive(x, y), g.neighbours(x, y)) {
				next[y*g.words+x/64] |= 1 << (x % 64)
			}
		}
	}
	for y := range g.height {
		g.SetRow(y, next[y*g.words:])
	}
}

func (g *Grid) neighbours(x, y int) (count int) {
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			if (dx != 0 || dy != 0) && g.Alive(x+dx, y+dy) {
				count++
			}
		}
	}
	return count
}
