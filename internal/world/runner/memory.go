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
	bytesPerCell = 2
	bytesPerBug  = 480
	// copiedBytesPerBug is added while appetites are measured in a copy of the world, which shares most genomes.
	copiedBytesPerBug = 280
	// The encoded bugs are in memory more than twice while their buffer grows.
	bytesPerTwoEncodedBytes = 5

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

func cellsOf(plan nature.Plan) (cells int64) {
	for _, m := range plan.Maps {
		cells += int64(m.Width) * int64(m.Height)
	}
	return cells
}

// Bytes estimates the world's peak memory.
func (f Footprint) Bytes() int64 {
	ground := f.Cells * bytesPerCell
	bytes := ground + f.Bugs*bytesPerBug + f.EncodedBugs*bytesPerTwoEncodedBytes/2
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
	return fmt.Sprintf("a world of %s and about %s", render.Count(int(f.Cells), "cell"), render.Count(int(f.Bugs), "bug"))
}

// setCheckpointSize works out EncodedBugs from the size of a whole checkpoint.
func (f *Footprint) setCheckpointSize(bytes int64) {
	f.EncodedBugs = max(0, bytes-f.Cells/cellsPerEncodedByte)
}

// Forecast returns the footprint of the world that a runner with these options would create from a valid plan,
// when it has the most bugs. Founders breed at once, so unless even full maps would fit in memory, it plays
// the first ticks of a small copy of each map.
func (o Options) Forecast(plan nature.Plan) Footprint {
	encodedBug := int64(encodedRandomFounder)
	if plan.Stock != nil {
		encodedBug = encodedStockFounder
	}
	if o.Address == "" && o.Store == nil {
		encodedBug = 0
	}
	cells := cellsOf(plan)
	full := Footprint{Cells: cells, Bugs: cells, EncodedBugs: cells * encodedBug, Copied: o.WillCopy}
	ticks := o.PlannedTicks
	if memory.Fits(full.Bytes()) {
		ticks = 0
	}
	var bugs int64
	for i, m := range plan.Maps {
		bugs += int64(float64(m.Width) * float64(m.Height) * peakDensity(plan, i, ticks))
	}
	return Footprint{Cells: cells, Bugs: bugs, EncodedBugs: bugs * encodedBug, Copied: o.WillCopy}
}

// peakDensity estimates the most bugs for each cell that one of a plan's maps has in its first ticks.
func peakDensity(plan nature.Plan, index, ticks int) float64 {
	const side, maxTicks = 160, 150
	const margin = 1.1 // a small map differs from a large one by chance
	small := plan.Maps[index]
	peak := small.Settings.Founders
	if ticks == 0 {
		return peak
	}
	small.Width, small.Height = side, side
	plan.Maps = []nature.MapPlan{small}
	world, err := nature.New(plan)
	for tick := 0; err == nil && tick < min(ticks, maxTicks); tick++ {
		err = world.Step(1)
		peak = max(peak, float64(world.Population())/(side*side))
	}
	return min(1, peak*margin)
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
	f := Footprint{Cells: cellsOf(plan), Bugs: int64(bugs)}
	f.setCheckpointSize(size)
	return f, nil
}
