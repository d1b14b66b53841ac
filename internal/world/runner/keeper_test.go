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
	return plan, plan.Set("sprouts=0.005")
}

func open(t *testing.T, options Options) *Keeper {
	t.Helper()
	k, err := Open(t.Context(), options, smallPlan)
	must(t, err)
	t.Cleanup(k.Close)
	return k
}

// play leaves checkpoints at ticks 20 and 40, and actions before, between and after them.
func play(t *testing.T, address string) (hash string) {
	k := open(t, Options{Address: address})
	defer k.Close()
	for _, action := range []nature.Action{
		{Verb: nature.Clear, Width: 30, Height: 30},
		{Verb: nature.Release, Width: 4, Height: 4, Genome: genome.Random(genome.Base(), 1), Player: "Ada"},
	} {
		action.Map = "garden"
		must(t, k.Act(t.Context(), action))
		must(t, k.Run(t.Context(), k.World.Tick()+20))
	}
	must(t, k.stepUntil(t.Context(), 45, nil)) // as if it crashed before the next checkpoint
	must(t, k.Act(t.Context(), nature.Action{Verb: nature.Grow, Growth: []genome.Growth{genome.AddCell}}))
	return k.World.Hash()
}

func TestTheCheckpointAndTheLogGiveTheSameWorld(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		unstored, stored := play(t, ""), play(t, address)
		if resumed := open(t, Options{Address: address}).World.Hash(); stored != unstored || resumed != unstored {
			t.Errorf("the hash is %s with no database, %s with one, and %s resumed", unstored, stored, resumed)
		}
	})
}

func TestADamagedCheckpointIsRebuiltOnlyIfAsked(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		want := play(t, address)
		storetest.Tamper(t, address, "UPDATE world_chunks SET data = 'x' WHERE checkpoint = 3")
		for range 2 {
			if _, err := Open(t.Context(), Options{Address: address}, smallPlan); err == nil || !strings.Contains(err.Error(), "tick 40 is damaged") {
				t.Fatalf("got error %v", err)
			}
		}
		var damage error
		open(t, Options{Address: address, Recovered: func(err error) { damage = err }}).Close()
		if got := open(t, Options{Address: address}).World.Hash(); got != want || damage == nil {
			t.Errorf("the hash is %s, want %s; the damage was %v", got, want, damage)
		}
	})
}

func TestCancellingLosesNoTick(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		k := open(t, Options{Address: address, Progress: func(done, _ int) {
			if done == 7 {
				cancel()
			}
		}})
		err := k.Run(ctx, 1000)
		k.Close()
		if tick := open(t, Options{Address: address}).World.Tick(); !errors.Is(err, context.Canceled) || tick != 7 {
			t.Errorf("stopped with %v, and resumed at tick %d", err, tick)
		}
	})
}

func TestAnActionThatIsNotStoredIsNotTaken(t *testing.T) {
	k := open(t, Options{Address: filepath.Join(t.TempDir(), "world.db")})
	before := k.World.Hash()
	k.store.Close()
	if err := k.Act(t.Context(), nature.Action{Verb: nature.Plant, Map: "garden", Width: 9, Height: 9}); err == nil || k.World.Hash() != before {
		t.Errorf("got error %v, and %d actions were taken", err, k.World.Actions())
	}
}

// The sample must open for ever: never make it anew. It has two checkpoints, and three actions after the last.
func TestVersion1StillOpens(t *testing.T) {
	sample, err := os.ReadFile("testdata/world.v1.db")
	must(t, err)
	path := filepath.Join(t.TempDir(), "world.db")
	must(t, os.WriteFile(path, sample, 0o666))
	k := open(t, Options{Address: path})
	if w := k.World; w.Hash() != "368c4c88011e6046e501704839fa96c6" || w.Tick() != 60 || w.Actions() != 5 || w.Layout().Genes() != 4096 {
		t.Errorf("the hash is %s at tick %d, after %d actions", w.Hash(), w.Tick(), w.Actions())
	}
	must(t, k.Run(t.Context(), 70))
}

func TestAStoreThatIsLentStaysOpen(t *testing.T) {
	lent, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "world.db"), true)
	must(t, err)
	defer lent.Close()
	first := open(t, Options{Store: lent})
	must(t, first.Run(t.Context(), 5))
	first.Close()
	if tick := open(t, Options{Store: lent}).World.Tick(); tick != 5 {
		t.Errorf("resumed at tick %d", tick)
	}
}
