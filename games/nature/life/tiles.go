package life

import (
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/nature/life/internal/kernel"
)

const (
	bandHeight = 32
	stripWidth = 64 * kernel.Words
)

// tiles knows which parts of a grid can change. A band is one row of tiles, and a set of its tiles is one word.
//
// If a tile and the cells that touch it are as they were two generations ago, the tile's next
// generation is its last. That is what the older cells hold already, so the tile may sleep.
type tiles struct {
	across int
	shift  int // a tile is 1<<shift cells wide

	// Each has a set for each band.
	awake   []uint64 // to be computed in the next step
	edited  []uint64 // not born of the last generation, and so to be computed in the step after as well
	stirred []uint64 // changed by the last step, or since
	used    []uint64 // may have had a live cell

	tasks []task
}

// A task is the tiles of one band that a step computes, and what it finds.
type task struct {
	band    int
	tiles   uint64
	crowded bool // the whole band was changing, so its neighbours will wake anyway, and its rims are not worth a look
	changed uint64
	rims    rims
}

// rims are the tiles of a band that may have changed on each of their sides.
type rims struct{ west, east, north, south uint64 }

func everySide(tiles uint64) rims { return rims{tiles, tiles, tiles, tiles} }

func newTiles(width, height int) tiles {
	shift, bands := bits.Len(uint(max(stripWidth-1, (width-1)/64))), (height+bandHeight-1)/bandHeight
	return tiles{
		across: (width-1)>>shift + 1, shift: shift,
		awake: make([]uint64, bands), edited: make([]uint64, bands), stirred: make([]uint64, bands), used: make([]uint64, bands),
	}
}

func (t *tiles) wholeBand() uint64 { return 1<<t.across - 1 }

func (t *tiles) everUsed(y int) bool { return t.used[y/bandHeight] != 0 }

// edit notes that a cell was changed between steps.
func (t *tiles) edit(x, y int) {
	if band, tile := y/bandHeight, uint64(1)<<(x>>t.shift); t.edited[band]&tile == 0 {
		t.edited[band] |= tile
		t.stir(band, tile, everySide(tile))
	}
}

// stir wakes tiles that have changed, and those that touch them where they did.
func (t *tiles) stir(band int, changed uint64, r rims) {
	last := t.across - 1
	wake := func(band int, tiles uint64) {
		west, east := tiles&r.west, tiles&r.east
		t.awake[wrap(band, len(t.awake))] |= (tiles | west>>1 | west<<last | east<<1 | east>>last) & t.wholeBand()
	}
	wake(band-1, changed&r.north)
	wake(band, changed)
	wake(band+1, changed&r.south)
	t.stirred[band] |= changed
	t.used[band] |= changed
}

// take hands out the work of a step, and counts its tiles.
func (t *tiles) take() (tasks []task, count int) {
	t.tasks = t.tasks[:0]
	for band, awake := range t.awake {
		if awake != 0 {
			t.tasks = append(t.tasks, task{band: band, tiles: awake, crowded: t.across > 2 && t.stirred[band] == t.wholeBand()})
			t.awake[band], t.edited[band], t.stirred[band] = t.edited[band], 0, 0
			count += bits.OnesCount64(awake)
		}
	}
	return t.tasks, count
}
