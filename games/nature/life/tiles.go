package life

import (
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/nature/life/internal/kernel"
)

const (
	bandHeight = 32
	stripWidth = 64 * kernel.Words
)

// tileTracker knows which parts of a grid can change. A band is one row of tiles, and a set of its tiles is one word.
//
// If a tile and the cells that touch it are as they were two generations ago, the tile's next
// generation is its last. That is what the older cells hold already, so the tile may sleep.
type tileTracker struct {
	across int
	shift  int // a tile is 1<<shift cells wide

	// Each has a set for each band.
	active  []uint64 // to be computed in the next step
	edited  []uint64 // not born of the last generation, and so to be computed in the step after as well
	changed []uint64 // changed by the last step, or since
	used    []uint64 // may have had a live cell

	tasks []bandTask
}

// A bandTask is the tiles of one band that a step computes, and what it finds.
type bandTask struct {
	band        int
	tiles       uint64
	allChanging bool // the whole band was changing, so its neighbours will wake anyway, and its rims are not worth a look
	changed     uint64
	edges       edgeSets
}

// edgeSets are the tiles of a band that may have changed on each of their sides.
type edgeSets struct{ west, east, north, south uint64 }

func allEdges(tiles uint64) edgeSets { return edgeSets{tiles, tiles, tiles, tiles} }

func newTileTracker(width, height int) tileTracker {
	shift, bands := bits.Len(uint(max(stripWidth-1, (width-1)/64))), (height+bandHeight-1)/bandHeight
	return tileTracker{
		across: (width-1)>>shift + 1, shift: shift,
		active: make([]uint64, bands), edited: make([]uint64, bands), changed: make([]uint64, bands), used: make([]uint64, bands),
	}
}

func (t *tileTracker) wholeBand() uint64 { return 1<<t.across - 1 }

func (t *tileTracker) everUsed(y int) bool { return t.used[y/bandHeight] != 0 }

// markEdited notes that a cell was changed between steps.
func (t *tileTracker) markEdited(x, y int) {
	if band, tile := y/bandHeight, uint64(1)<<(x>>t.shift); t.edited[band]&tile == 0 {
		t.edited[band] |= tile
		t.activate(band, tile, allEdges(tile))
	}
}

// activate wakes tiles that have changed, and those that touch them where they did.
func (t *tileTracker) activate(band int, changed uint64, r edgeSets) {
	last := t.across - 1
	wake := func(band int, tiles uint64) {
		west, east := tiles&r.west, tiles&r.east
		t.active[wrap(band, len(t.active))] |= (tiles | west>>1 | west<<last | east<<1 | east>>last) & t.wholeBand()
	}
	wake(band-1, changed&r.north)
	wake(band, changed)
	wake(band+1, changed&r.south)
	t.changed[band] |= changed
	t.used[band] |= changed
}

// takeTasks hands out the work of a step, and counts its tiles.
func (t *tileTracker) takeTasks() (tasks []bandTask, count int) {
	t.tasks = t.tasks[:0]
	for band, awake := range t.active {
		if awake != 0 {
			t.tasks = append(t.tasks, bandTask{band: band, tiles: awake, allChanging: t.across > 2 && t.changed[band] == t.wholeBand()})
			t.active[band], t.edited[band], t.changed[band] = t.edited[band], 0, 0
			count += bits.OnesCount64(awake)
		}
	}
	return t.tasks, count
}
