package nature

import (
	"bytes"
	"context"

	"github.com/ludoprobe/ludoprobe/lab"
)

// Appetites are the meals for each action of two kinds of bug, in the same conditions.
type Appetites struct {
	Living   float64 `json:"living"`
	Founders float64 `json:"founders"`
}

// Appetites measures, for each map, what evolution has done. In a copy of the world, one bug in ten
// becomes a taster: half of those keep their genomes, and half take a founder's. For 500 ticks the
// tasters forage side by side, and neither breed nor die, while the other bugs live on as usual.
//
// A few lucky founders eat most of what founders do, so one tasting is rough. It is repeated with
// other tasters for each 10,000 ticks of the world's age, up to ten times in all.
func (w *World) Appetites(ctx context.Context, workers int) ([]Appetites, error) {
	tastings := min(1+w.tick/10_000, cohortCount/2)
	appetites := make([]Appetites, len(w.maps))
	for tasting := range tastings {
		t := testGroups{lab.Seed(2 * tasting), new(Lineage), new(Lineage)}
		trial, err := t.run(ctx, w, workers)
		if err != nil {
			return nil, err
		}
		for i, m := range trial.maps {
			appetites[i].Living += m.meanMeals(t.living) / float64(tastings*appetiteTicks)
			appetites[i].Founders += m.meanMeals(t.founders) / float64(tastings*appetiteTicks)
		}
	}
	return appetites, nil
}

const (
	appetiteTicks = 500
	cohortCount   = 20 // a bug's id puts it in one
)

// testGroups are a cohort and the next, and are known by two lineages of their own.
type testGroups struct {
	cohort           lab.Seed
	living, founders *Lineage
}

// run returns a copy of the world, after a tasting.
func (t testGroups) run(ctx context.Context, w *World, workers int) (*World, error) {
	trial, err := w.clone()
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

// keepAlive keeps the tasters young, and just too weak to breed.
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

func (w *World) clone() (*World, error) {
	var encoded bytes.Buffer
	if err := w.Encode(&encoded); err != nil {
		return nil, err
	}
	return Decode(encoded.Bytes())
}

func (w *World) stepUnlessCancelled(ctx context.Context, workers int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return w.Step(workers)
}
