package life

import (
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/nature/life/internal/kernel"
)

const (
	bandHeight = 32
	stripWidth = 64 * kernel.Words
)

// tiles knows which parts of a grid can change.
//
// If a tile and the eight around it are as they were two generations ago, the tile's next
// generation is its last. That is what the older cells hold already, so the tile may sleep.
type tiles struct {
	bands  []band
	across int // at most 64, so that a set of a band's tiles is one word
	shift  int // a tile is 1<<shift cells wide
	awake  []task
}

// A band is one row of tiles.
type band struct {
	stirred uint64 // the tiles that differ from two generations ago
	edited  uint64 // those that do not follow from the last generation, and so cannot be kept for the one after next
	used    bool   // false as long as it has been empty
}

// A task is the tiles of one band that a step must compute.
type task struct {
	band  int
	tiles uint64
}

func newTiles(width, height int) tiles {
	shift := bits.Len(uint(max(stripWidth-1, (width-1)/64)))
	return tiles{bands: make([]band, (height+bandHeight-1)/bandHeight), across: (width-1)>>shift + 1, shift: shift}
}

// edit notes that a cell was changed between steps.
func (t *tiles) edit(x, y int) {
	b, tile := &t.bands[y/bandHeight], uint64(1)<<(x>>t.shift)
	b.stirred |= tile
	b.edited |= tile
	b.used = true
}

func (t *tiles) everUsed(y int) bool { return t.bands[y/bandHeight].used }

// wake lists the tiles that are stirred or touch one that is, and counts them.
func (t *tiles) wake() (tasks []task, count int) {
	tasks = t.awake[:0]
	last := t.across - 1
	above, here := t.bands[len(t.bands)-1].stirred, t.bands[0].stirred
	for i := range t.bands {
		below := t.bands[wrap(i+1, len(t.bands))].stirred
		if near := above | here | below; near != 0 {
			near = (near | near<<1 | near>>1 | near<<last | near>>last) & (2<<last - 1)
			tasks = append(tasks, task{i, near})
			count += bits.OnesCount64(near)
		}
		above, here = here, below
	}
	t.awake = tasks
	return tasks, count
}

// settle records which tiles a step has changed.
func (b *band) settle(changed uint64) {
	*b = band{stirred: changed | b.edited, used: b.used || changed != 0}
}
