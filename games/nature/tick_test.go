package nature

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/lab"
)

func anyJungle(t *rapid.T) (*World, *Map) {
	side := rapid.IntRange(2*Reach+3, 70)
	w, m := garden(t, lab.Seed(rapid.Uint64().Draw(t, "seed")), side.Draw(t, "width"), side.Draw(t, "height")/3+2*Reach, jungle+"refound=no")
	must(t, w.Act(Action{Verb: Grow, Growth: rapid.SampledFrom([][]genome.Growth{nil, {genome.AddCell, genome.AddState}}).Draw(t, "growth")}, nil))
	run(t, w, rapid.IntRange(0, 8).Draw(t, "ticks"))
	return w, m
}

// upturn replaces all that lies beyond Reach of a cell.
func upturn(m *Map, x, y int, seed lab.Seed) {
	apart := func(a, b, size int) bool { return min(wrap(a-b, size), wrap(b-a, size)) > Reach }
	far := func(at int) bool {
		return apart(at%m.plan.Width, x, m.plan.Width) || apart(at/m.plan.Width, y, m.plan.Height)
	}
	for i := len(m.bugs) - 1; i >= 0; i-- {
		if far(m.cellOf(m.bugs[i].place)) {
			m.bury(i)
		}
	}
	for at := range m.cells {
		if draw := seed.Trial(at); far(at) && m.cells[at]&hasRock == 0 {
			m.trees.Set(at%m.plan.Width, at/m.plan.Width, draw&1 == 0)
			if draw&6 == 0 {
				m.settle(at, draw, m.world.founderGenome(draw), new(Lineage))
			}
		}
	}
}

func TestATickIsLocal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, m := anyJungle(t)
		start := copyOf(t, w)
		run(t, w, 1)
		for i := range lab.Seed(6) {
			at := pick(w.plan.Seed.Trial(int(i)), len(m.cells))
			x, y, other := at%m.plan.Width, at/m.plan.Width, copyOf(t, start)
			upturn(other.maps[0], x, y, i)
			run(t, other, 1)

			want, got := bugAt(m, x, y), bugAt(other.maps[0], x, y)
			if want.Genome != nil && got.Genome != nil && want.Genome.Equal(got.Genome) {
				got.Genome = want.Genome
			}
			if got != want || m.At(x, y) != other.maps[0].At(x, y) {
				t.Fatalf("distant changes reached %d,%d: it has %+v, and had %+v", x, y, got, want)
			}
		}
	})
}

func TestTheOrderOfBugsDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, m := anyJungle(t)
		other, random := copyOf(t, w), w.plan.Seed.Rand()
		for range 5 {
			random.Shuffle(len(m.bugs), func(i, j int) { m.bugs[i], m.bugs[j] = m.bugs[j], m.bugs[i] })
			run(t, w, 1)
			run(t, other, 1)
		}
		if w.Hash() != other.Hash() {
			t.Fatal("the worlds differ")
		}
	})
}

func TestEachBugHasItsOwnCellAndID(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, m := anyJungle(t)
		taken, ids := map[int]cell{}, map[uint64]bool{}
		for b := range m.Bugs() {
			taken[m.index(b.X, b.Y)], ids[b.ID] = hasBug, true
		}
		if len(taken) != len(m.bugs) || len(ids) != len(m.bugs) {
			t.Fatalf("%d bugs have %d cells and %d ids", len(m.bugs), len(taken), len(ids))
		}
		for at, c := range m.cells {
			onRock := c&hasBug != 0 || m.trees.Alive(at%m.plan.Width, at/m.plan.Width)
			if c&^(hasTree|hasRock) != taken[at] || c&hasRock != 0 && onRock {
				t.Fatalf("cell %d is %08b", at, c)
			}
		}
	})
}

func TestEachBugObeysItsGenome(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, m := anyJungle(t)
		eye := m.newEye()
		for bugs := range slices.Chunk(m.bugs, batch) {
			var actions [batch]genome.Action
			var deeds [batch]deed
			m.consult(bugs, eye, &actions)
			m.chooseAll(bugs, &actions, deeds[:], m.seed)
			for i, b := range bugs {
				if want := m.choose(&b, actions[i], m.seed); deeds[i] != want {
					t.Fatalf("the bug at %v chooses %+v, want %+v", b.place, deeds[i], want)
				}
				if want := b.genome.Action(int(m.lookPlainly(int(b.x), int(b.y), eye))); actions[i] != want {
					t.Fatalf("the bug at %v does %d, want %d", b.place, actions[i], want)
				}
			}
		}
	})
}

func TestWorkersDoNotMatter(t *testing.T) {
	plan := NewPlan(1)
	must(t, plan.Set("founders=0.08")) // enough for each map to be shared
	hashes := map[string]bool{}
	for _, workers := range []int{1, 2, 7} {
		w, err := New(plan)
		must(t, err)
		for range 8 {
			must(t, w.Step(workers))
		}
		hashes[w.Hash()] = true
	}
	if len(hashes) != 1 {
		t.Errorf("the hashes are %v", hashes)
	}
}

func TestGrowingChangesNoBehaviour(t *testing.T) {
	w, m := garden(t, 1, 40, 40, jungle+"mutations=0")
	run(t, w, 10)
	grown := copyOf(t, w)
	for _, growth := range []genome.Growth{genome.AddCell, genome.AddState, genome.AddCell} {
		must(t, grown.Act(Action{Verb: Grow, Growth: []genome.Growth{growth}}, nil))
		run(t, w, 20)
		run(t, grown, 20)
	}
	if m.Census() != grown.maps[0].Census() || len(m.bugs) == 0 {
		t.Fatalf("%+v became %+v", m.Census(), grown.maps[0].Census())
	}
	if b := m.bugs[0]; bugAt(grown.maps[0], int(b.x), int(b.y)).Genome.String()[:243] != b.genome.String() {
		t.Error("old genes have moved")
	}
}

func TestBugsEvolve(t *testing.T) {
	w, _ := garden(t, 1, 250, 250, "tree_energy=100")
	run(t, w, 2500)
	appetites, err := w.Appetites(t.Context(), 1)
	must(t, err)
	if a := appetites[0]; a.Living < 2*a.Founders || a.Founders == 0 {
		t.Errorf("the appetites are %+v", a)
	}
}

func BenchmarkStep(b *testing.B) {
	w, err := New(NewPlan(1))
	must(b, err)
	run(b, w, 1500)
	for b.Loop() {
		must(b, w.Step(1))
	}
}
