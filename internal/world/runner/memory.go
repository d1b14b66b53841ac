package runner

import (
	"context"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

// Peak memory, as measured with bench/limits. A bug's share includes its genome, its lineage, and the buffers of a tick.
const (
	bytesPerTwoCells = 3
	bytesPerBug      = 480
	// copiedBytesPerBug is added while appetites are measured in a copy of the world, which shares most genomes.
	copiedBytesPerBug = 280
	// encodingCopies is how many times the encoded bugs are in memory while their buffer grows.
	encodingCopies = 2

	// The size of a founder in a checkpoint. Later generations are smaller, because relatives have genes in common.
	encodedRandomFounder = 260
	encodedStockFounder  = 45
	cellsPerEncodedByte  = 4
)

// A Footprint is what a world's memory depends on.
type Footprint struct {
	Cells, Bugs int64
	EncodedBugs int64 // their bytes in a checkpoint; 0 if the world is not stored
	Copied      bool  // a copy of the world will be made
}

// FootprintOf returns the footprint of a new world that is not stored.
func FootprintOf(plan nature.Plan) (f Footprint) {
	for _, m := range plan.Maps {
		cells := int64(m.Width) * int64(m.Height)
		f.Cells += cells
		f.Bugs += int64(float64(cells) * m.Settings.Founders)
	}
	return f
}

// Bytes estimates the world's peak memory.
func (f Footprint) Bytes() int64 {
	ground := f.Cells * bytesPerTwoCells / 2
	bytes := ground + f.Bugs*bytesPerBug + f.EncodedBugs*encodingCopies
	if f.Copied {
		bytes += ground + f.Bugs*copiedBytesPerBug
	}
	return bytes
}

// Require returns an input error if the world does not fit in memory.
func (f Footprint) Require() error {
	if memory.Fits(f.Bytes()) {
		return nil // without formatting the message, since this is called for every tick
	}
	return memory.Require(f.Bytes(), f.String())
}

func (f Footprint) String() string {
	return fmt.Sprintf("a world of %s and %s", render.Count(int(f.Cells), "cell"), render.Count(int(f.Bugs), "bug"))
}

// setCheckpointSize works out EncodedBugs from the size of a whole checkpoint.
func (f *Footprint) setCheckpointSize(bytes int64) {
	f.EncodedBugs = max(0, bytes-f.Cells/cellsPerEncodedByte)
}

// newFootprint returns the footprint of the world that a runner would create.
func (o Options) newFootprint(plan nature.Plan) Footprint {
	f := FootprintOf(plan)
	f.Copied = o.WillCopy
	switch {
	case o.Address == "" && o.Store == nil:
	case plan.Stock == nil:
		f.EncodedBugs = f.Bugs * encodedRandomFounder
	default:
		f.EncodedBugs = f.Bugs * encodedStockFounder
	}
	return f
}

// StoredFootprint returns the footprint of a stored world. It reads only the start of the checkpoint.
// If that is damaged, the footprint is empty, and loading the checkpoint will report the damage.
func StoredFootprint(ctx context.Context, db *store.Store, checkpoint store.Checkpoint) (Footprint, error) {
	start, size, err := db.Peek(ctx, checkpoint)
	if err != nil {
		return Footprint{}, err
	}
	plan, bugs, ok := nature.Peek(start)
	if !ok {
		return Footprint{}, nil
	}
	f := Footprint{Cells: FootprintOf(plan).Cells, Bugs: int64(bugs)}
	f.setCheckpointSize(size)
	return f, nil
}
