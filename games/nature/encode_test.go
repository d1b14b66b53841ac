package nature

import (
	"bytes"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
)

func encoded(t tester, w *World) []byte {
	var data bytes.Buffer
	must(t, w.Encode(&data))
	return data.Bytes()
}

func TestADecodedWorldGoesOnAlike(t *testing.T) {
	w, _ := garden(t, 1, 70, 20, jungle)
	w.plan.Stock = always(t, genome.Eat)
	must(t, w.Act(Action{Verb: Grow, Growth: []genome.Growth{genome.AddState}}, nil))
	run(t, w, 15)
	other := copyOf(t, w)
	run(t, w, 40)
	run(t, other, 40)
	if !bytes.Equal(encoded(t, w), encoded(t, other)) {
		t.Error("the worlds differ")
	}
}

func TestTheHashCoversEverything(t *testing.T) {
	start, _ := garden(t, 1, 20, 20, jungle)
	for what, change := range map[string]func(w *World, m *Map, b *bug){
		"seed":       func(w *World, _ *Map, _ *bug) { w.plan.Seed++ },
		"setting":    func(w *World, _ *Map, _ *bug) { w.plan.Maps[0].Settings.Lifespan++ },
		"stock":      func(w *World, _ *Map, b *bug) { w.plan.Stock = b.genome },
		"tree":       func(_ *World, m *Map, _ *bug) { m.trees.Set(0, 0, !m.trees.Alive(0, 0)) },
		"rock":       func(_ *World, m *Map, _ *bug) { m.rocks[0] ^= 1 },
		"history":    func(_ *World, m *Map, _ *bug) { m.history[0].Bugs++ },
		"energy":     func(_ *World, _ *Map, b *bug) { b.energy++ },
		"generation": func(_ *World, _ *Map, b *bug) { b.generation++ },
		"gene":       func(_ *World, _ *Map, b *bug) { b.genome = b.genome.Child(nil, 1, 0) },
		"player":     func(_ *World, _ *Map, b *bug) { b.lineage.Player = "Ada" },
	} {
		w := copyOf(t, start)
		if change(w, w.maps[0], &w.maps[0].bugs[0]); w.Hash() == start.Hash() {
			t.Errorf("the hash misses a change of %s", what)
		}
	}
}

func TestACutOrNewerWorldIsRefused(t *testing.T) {
	w, _ := garden(t, 1, 8, 8, "founders=0.05")
	data := encoded(t, w)
	for size := range data {
		_, err := Decode(data[:size])
		wantFault(t, err, "damaged")
	}
	data[0]++
	_, err := Decode(data)
	wantFault(t, err, "version 2, from a newer Ludoprobe")
}

func FuzzDecode(f *testing.F) {
	w, _ := garden(f, 1, 8, 8, jungle)
	run(f, w, 3)
	f.Add(encoded(f, w))
	f.Fuzz(func(t *testing.T, data []byte) {
		if w, err := Decode(data); err == nil {
			run(t, w, 2)
			w.Hash()
		}
	})
}
