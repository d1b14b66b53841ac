package nature

import (
	"context"
	"slices"
	"sync"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A World is several maps that share a clock, and whose bugs all have the same genome layout.
// It is not safe for concurrent use.
type World struct {
	plan    Plan
	layout  cacheLayout
	tick    int
	actions int
	maps    []*Map
	windows []window // one for each map, if this is only a part of a world
}

// New returns a world at tick 0, with its rocks, trees and founders.
func New(plan Plan) (*World, error) { return NewContext(context.Background(), plan) }

// NewContext is like [New], but stops when ctx ends. The largest worlds take about a minute to make.
func NewContext(ctx context.Context, plan Plan) (*World, error) {
	w, err := newEmptyWorld(plan, nil)
	if err != nil {
		return nil, err
	}
	for _, m := range w.maps {
		if err := m.populate(ctx); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// populate gives an empty map its rocks, then its trees, and then its founders.
func (m *Map) populate(ctx context.Context) error {
	// Room for the founders, so that a long slice is not copied again and again.
	expected := float64(len(m.cells)) * m.plan.Settings.Founders
	m.bugs = make([]bug, 0, min(len(m.cells), int(expected*1.01)))
	for _, fillRow := range []func(y int){m.rockPlacer(), m.placeTreesInRow, m.addFoundersInRow} {
		for y := range m.window.Rows {
			if err := ctx.Err(); err != nil {
				return err
			}
			fillRow(y)
		}
	}
	m.recordCensus(m.Census)
	return nil
}

// newEmptyWorld returns a world whose maps have nothing on them. If windows is nil, it holds every row.
func newEmptyWorld(plan Plan, windows []window) (*World, error) {
	if err := plan.Check(); err != nil {
		return nil, err
	}
	layout := genome.Base()
	if plan.Stock != nil {
		layout = plan.Stock.Layout()
	}
	w := &World{plan: plan.clone(), layout: newCacheLayout(layout), windows: windows}
	for i, mapPlan := range plan.Maps {
		rows := window{band: band{0, mapPlan.Height}}
		if windows != nil {
			rows = windows[i]
		}
		m, err := newMap(w, mapPlan, rows)
		if err != nil {
			return nil, err
		}
		w.maps = append(w.maps, m)
	}
	return w, nil
}

// Plan returns what the world started from.
func (w *World) Plan() Plan { return w.plan.clone() }

// Tick returns how many ticks have passed.
func (w *World) Tick() int { return w.tick }

// Layout returns what the world's bugs can see.
func (w *World) Layout() *genome.Layout { return w.layout.Layout }

// Maps returns the world's maps, in the order of its plan.
func (w *World) Maps() []*Map { return slices.Clone(w.maps) }

// Step plays one tick on at most the given number of cores. The result is the same on any number.
// It fails, and changes nothing, if the bugs have passed the limit of 24 million.
func (w *World) Step(workers int) error {
	if err := w.checkPopulation(w.Population()); err != nil {
		return err
	}
	w.tick++
	w.forEachMap(workers, (*Map).step)
	return nil
}

func (w *World) checkPopulation(bugs int) error {
	if bugs > maxBugs {
		return fault.Newf("at tick %d there are %d bugs, and the most is %d; use smaller maps or fewer sprouts",
			w.tick, bugs, maxBugs)
	}
	return nil
}

// forEachMap calls do for each map, in parallel, and divides the workers among the calls.
func (w *World) forEachMap(workers int, do func(m *Map, workers int)) {
	workers = min(workers, 1+w.Population()/2000) // a small population is faster on fewer cores
	runInParallel(len(w.maps), workers, func(lo, hi int) {
		for _, m := range w.maps[lo:hi] {
			do(m, max(1, workers/len(w.maps)))
		}
	})
}

func (w *World) isWhole() bool { return w.windows == nil }

// Population returns the number of bugs on all maps.
func (w *World) Population() (bugs int) {
	for _, m := range w.maps {
		bugs += len(m.bugs)
	}
	return bugs
}

// runInParallel splits the items into one range for each worker, and returns when all ranges are done.
func runInParallel(items, workers int, do func(lo, hi int)) {
	workers = max(1, min(workers, items))
	start := func(worker int) int { return items/workers*worker + min(worker, items%workers) }
	var group sync.WaitGroup
	for i := 1; i < workers; i++ {
		group.Go(func() { do(start(i), start(i+1)) })
	}
	do(0, start(1))
	group.Wait()
}
