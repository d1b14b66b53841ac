package live

import (
	"encoding/json"
	"sync"

	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

// A viewer that is up to this many frames behind is sent each one's changes. One further behind starts afresh.
const stepsKept = 8

// A frame is the watched tiles at one moment, coded once for all of their viewers. It never changes.
type frame struct {
	*step
	steps    []*step // the latest, which end with its own
	tiles    map[tilecodec.Tile]*painted
	outdated chan struct{} // closed once there is a newer frame
}

// A step is how a frame differs from the one before.
type step struct {
	serial  int
	status  Status
	news    []byte                    // the status as JSON
	changes map[tilecodec.Tile][]byte // for each tile that both have
	quiet   bool                      // whoever has the frame before need not hear of this one
}

type painted struct {
	cells *tilecodec.Cells
	once  sync.Once
	coded []byte
}

func (p *painted) whole() []byte {
	p.once.Do(func() { p.coded = tilecodec.Whole(p.cells) })
	return p.coded
}

// follow returns the next frame. With pulse, viewers hear of it even if nothing has changed.
func (f *frame) follow(status Status, tiles map[tilecodec.Tile]*tilecodec.Cells, pulse bool) *frame {
	next := &frame{
		step:     &step{serial: f.serial + 1, status: status, changes: make(map[tilecodec.Tile][]byte, len(tiles)), quiet: status == f.status && !pulse},
		tiles:    make(map[tilecodec.Tile]*painted, len(tiles)),
		outdated: make(chan struct{}),
	}
	next.news, _ = json.Marshal(status) // a checked pace is no NaN
	next.steps = append(append(next.steps, f.steps[max(0, len(f.steps)+1-stepsKept):]...), next.step)
	for tile, cells := range tiles {
		next.tiles[tile] = &painted{cells: cells}
		if old := f.tiles[tile]; old != nil {
			change := tilecodec.Change(old.cells, cells)
			next.changes[tile], next.quiet = change, next.quiet && len(change) == 0
		}
	}
	return next
}

// after returns the step that follows a serial, if it is still kept.
func (f *frame) after(serial int) *step {
	if i := len(f.steps) - (f.serial - serial); i >= 0 && i < len(f.steps) {
		return f.steps[i]
	}
	return nil
}

func (f *frame) cells() map[tilecodec.Tile]*tilecodec.Cells {
	cells := make(map[tilecodec.Tile]*tilecodec.Cells, len(f.tiles))
	for tile, p := range f.tiles {
		cells[tile] = p.cells
	}
	return cells
}
