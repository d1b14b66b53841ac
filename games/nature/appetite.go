package nature

import (
	"bytes"
	"context"
)

// Appetites are the meals for each action of two kinds of bug, in the same conditions.
type Appetites struct {
	Living   float64 `json:"living"`
	Founders float64 `json:"founders"`
}

// Appetites measures, for each map, what evolution has done. In a copy of the world, one bug in ten
// becomes a taster: half of those keep their genomes, and half take a founder's. For 500 ticks the
// tasters forage side by side, and neither breed nor die, while the other bugs live on as usual.
func (w *World) Appetites(ctx context.Context, workers int) ([]Appetites, error) {
	const ticks = 500
	trial, err := w.clone()
	if err != nil {
		return nil, err
	}
	t := tasters{new(Lineage), new(Lineage)}
	for _, m := range trial.maps {
		t.enlist(m)
	}
	for range ticks {
		for _, m := range trial.maps {
			t.sustain(m)
		}
		if err := trial.stepUnlessDone(ctx, workers); err != nil {
			return nil, err
		}
	}
	var appetites []Appetites
	for _, m := range trial.maps {
		appetites = append(appetites, Appetites{m.meanMeals(t.living) / ticks, m.meanMeals(t.founders) / ticks})
	}
	return appetites, nil
}

// tasters are known by two lineages of their own.
type tasters struct{ living, founders *Lineage }

func (t tasters) enlist(m *Map) {
	for i := range m.bugs {
		switch b := &m.bugs[i]; b.id % 20 {
		case 0:
			b.lineage, b.meals = t.living, 0
		case 1:
			b.lineage, b.meals = t.founders, 0
			m.world.senses.endow(b, m.world.founderGenome(b.id))
		}
	}
}

// sustain keeps the tasters young, and just too weak to breed.
func (t tasters) sustain(m *Map) {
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

func (w *World) stepUnlessDone(ctx context.Context, workers int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return w.Step(workers)
}
