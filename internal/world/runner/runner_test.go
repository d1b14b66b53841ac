package runner

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func smallPlan() (nature.Plan, error) {
	plan := nature.NewPlan(3, "garden")
	plan.Maps[0].Width, plan.Maps[0].Height = 70, 40
	err := plan.Set("sprouts=0.005")
	return plan, err
}

func mustOpen(t *testing.T, options Options) *Runner {
	t.Helper()
	r, err := Open(t.Context(), options, smallPlan)
	must(t, err)
	t.Cleanup(r.Close)
	return r
}

// playSample leaves checkpoints at ticks 20 and 40, and actions before, between and after them.
func playSample(t *testing.T, address string) (hash string) {
	r := mustOpen(t, Options{Address: address})
	defer r.Close()
	for _, action := range []nature.Action{
		{Verb: nature.Clear, Width: 30, Height: 30},
		{Verb: nature.Release, Width: 4, Height: 4, Genome: genome.Random(genome.Base(), 1), Player: "Ada"},
	} {
		action.Map = "garden"
		must(t, r.Act(t.Context(), action))
		must(t, r.Run(t.Context(), r.World.Tick()+20))
	}
	must(t, r.stepUntil(t.Context(), 45, nil)) // no checkpoint follows, as if the process had crashed
	must(t, r.Act(t.Context(), nature.Action{Verb: nature.Grow, Growth: []genome.Growth{genome.AddCell}}))
	return r.World.Hash()
}

func TestCheckpointAndLogRestoreTheWorld(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		inMemory := playSample(t, "")
		stored := playSample(t, address)
		resumed := mustOpen(t, Options{Address: address}).World.Hash()
		if stored != inMemory || resumed != inMemory {
			t.Errorf("the hash is %s in memory, %s with a database, and %s when resumed", inMemory, stored, resumed)
		}
	})
}

func TestDamagedCheckpointIsRebuiltOnlyOnRequest(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		want := playSample(t, address)
		storetest.Tamper(t, address, "UPDATE world_chunks SET data = 'x' WHERE checkpoint = 3")
		for range 2 { // the first failure must change nothing
			_, err := Open(t.Context(), Options{Address: address}, smallPlan)
			if err == nil || !strings.Contains(err.Error(), "tick 40 is damaged") {
				t.Fatalf("got error %v", err)
			}
		}

		var damage error
		mustOpen(t, Options{Address: address, Recovered: func(err error) { damage = err }}).Close()
		if damage == nil {
			t.Error("the recovery was not reported")
		}
		if got := mustOpen(t, Options{Address: address}).World.Hash(); got != want {
			t.Errorf("the hash is %s, want %s", got, want)
		}
	})
}

func TestCancelledRunSavesItsLastTick(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		cancelAtTick7 := func(done, _ int) {
			if done == 7 {
				cancel()
			}
		}
		r := mustOpen(t, Options{Address: address, Progress: cancelAtTick7})
		if err := r.Run(ctx, 1000); !errors.Is(err, context.Canceled) {
			t.Errorf("the run stopped with %v", err)
		}
		r.Close()
		if tick := mustOpen(t, Options{Address: address}).World.Tick(); tick != 7 {
			t.Errorf("resumed at tick %d, want 7", tick)
		}
	})
}

func TestActionIsNotAppliedIfLoggingFails(t *testing.T) {
	r := mustOpen(t, Options{Address: filepath.Join(t.TempDir(), "world.db")})
	before := r.World.Hash()
	r.store.Close()
	err := r.Act(t.Context(), nature.Action{Verb: nature.Plant, Map: "garden", Width: 9, Height: 9})
	if err == nil || r.World.Hash() != before {
		t.Errorf("got error %v, and %d actions were applied", err, r.World.Actions())
	}
}

// Never regenerate the sample: it proves that files from the first release still open.
// It has two checkpoints, and three actions after the second.
func TestVersion1StillOpens(t *testing.T) {
	sample, err := os.ReadFile("testdata/world.v1.db")
	must(t, err)
	path := filepath.Join(t.TempDir(), "world.db")
	must(t, os.WriteFile(path, sample, 0o666))

	r := mustOpen(t, Options{Address: path})
	const wantHash = "368c4c88011e6046e501704839fa96c6"
	w := r.World
	if w.Hash() != wantHash || w.Tick() != 60 || w.Actions() != 5 || w.Layout().Genes() != 4096 {
		t.Errorf("the hash is %s at tick %d, after %d actions", w.Hash(), w.Tick(), w.Actions())
	}
	must(t, r.Run(t.Context(), 70))
}

func TestCloseLeavesCallersStoreOpen(t *testing.T) {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "world.db"), true)
	must(t, err)
	defer db.Close()
	first := mustOpen(t, Options{Store: db})
	must(t, first.Run(t.Context(), 5))
	first.Close()
	if tick := mustOpen(t, Options{Store: db}).World.Tick(); tick != 5 {
		t.Errorf("resumed at tick %d, want 5", tick)
	}
}
