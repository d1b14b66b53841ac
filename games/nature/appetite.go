package nature

import (
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/lab"
)

// Appetites are the mean meals per action of today's bugs and of the founders, measured in the same conditions.
type Appetites struct {
	Living   float64 `json:"living"`
	Founders float64 `json:"founders"`
}

// Appetites measures, for each map, how much better evolved bugs find food than founders do. In a copy of the world,
// one bug in ten becomes a test bug. Half of the test bugs keep their genomes, and half get a founder's genome. For
// 500 ticks the test bugs neither breed nor die, and their meals are counted. The other bugs live as usual.
//
// One such test is noisy, because a few lucky founders eat most of the founders' meals. So the test is repeated with
// other bugs once for each 10,000 ticks of the world's age, up to ten tests in all.
func (w *World) Appetites(ctx context.Context, workers int) ([]Appetites, error) {
	repeats := min(1+w.tick/10_000, cohortCount/2)
	appetites := make([]Appetites, len(w.maps))
	for repeat := range repeats {
		t := testGroups{lab.Seed(2 * repeat), new(Lineage), new(Lineage)}
		trial, err := t.run(ctx, w, workers)
		if err != nil {
			return nil, err
		}
		for i, m := range trial.maps {
			appetites[i].Living += m.meanMeals(t.living) / float64(repeats*appetiteTicks)
			appetites[i].Founders += m.meanMeals(t.founders) / float64(repeats*appetiteTicks)
		}
	}
	return appetites, nil
}

const (
	appetiteTicks = 500
	cohortCount   = 20 // a bug's cohort is its id modulo this
)

// testGroups are the two groups of test bugs. The bugs of one cohort keep their genomes, and those of the next cohort
// get a founder's. Each group is marked with a lineage of its own.
type testGroups struct {
	cohort           lab.Seed
	living, founders *Lineage
}

// run runs one test on a copy of the world, and returns the copy.
func (t testGroups) run(ctx context.Context, w *World, workers int) (*World, error) {
	trial, err := w.fork()
	if err != nil {
		return nil, err
	}
	for _, m := range trial.maps {
		t.assign(m)
	}
	for range appetiteTicks {
		for _, m := range trial.maps {
			t.keepAlive(m)
		}
		if err := trial.stepUnlessCancelled(ctx, workers); err != nil {
			return nil, err
		}
	}
	return trial, nil
}

func (t testGroups) assign(m *Map) {
	for i := range m.bugs {
		switch b := &m.bugs[i]; b.id % cohortCount {
		case t.cohort:
			b.lineage, b.meals = t.living, 0
		case t.cohort + 1:
			b.lineage, b.meals = t.founders, 0
			m.world.layout.setGenome(b, m.world.founderGenome(b.id))
		}
	}
}

// keepAlive resets the test bugs' age, and sets their energy to just under what breeding needs.
func (t testGroups) keepAlive(m *Map) {
	for i := range m.bugs {
		if b := &m.bugs[i]; b.lineage == t.living || b.lineage == t.founders {
			b.energy, b.born = int32(m.plan.Settings.BreedEnergy-1), m.world.tick
		}
	}
}

func (m *Map) meanMeals(lineage *Lineage) float64 {
	bugs, meals := 0, 0
	for _, b := range m.bugs {
		if b.lineage == lineage {
			bugs, meals = bugs+1, meals+int(b.meals)
		}
	}
	return float64(meals) / float64(max(1, bugs))
}

// fork returns a copy of a whole world. It shares the genomes and lineages, which never change.
func (w *World) fork() (*World, error) {
	fork, err := newEmptyWorld(w.plan, nil)
	if err != nil {
		return nil, err
	}
	fork.layout, fork.tick, fork.actions = w.layout, w.tick, w.actions
	for i, m := range fork.maps {
		from := w.maps[i]
		m.tally = from.tally
		m.bugs = slices.Clone(from.bugs)
		copy(m.rocks, from.rocks)
		copy(m.cells, from.cells)
		copy(m.treesInCells, from.treesInCells)
		var row []uint64
		for y := range m.window.Rows {
			row = from.trees.AppendRow(row[:0], y)
			m.trees.SetRow(y, row)
		}
	}
	return fork, nil
}

func (w *World) stepUnlessCancelled(ctx context.Context, workers int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return w.Step(workers)
}
