package live

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
)

func TestWorldKeepsItsPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		world := startWorld(t, "", Pace{Rate: DefaultRate})
		wantTickAfter := func(wait time.Duration, want int) {
			t.Helper()
			time.Sleep(wait)
			synctest.Wait()
			if tick := world.Status().Tick; tick != want {
				t.Errorf("the tick is %d, want %d", tick, want)
			}
		}
		wantTickAfter(2*time.Second, 20)

		blockWorld := func() error {
			time.Sleep(500 * time.Millisecond)
			return nil
		}
		must(t, world.withWorld(t.Context(), blockWorld))
		wantTickAfter(1500*time.Millisecond, 40) // it has made up the lost time

		must(t, world.Step(t.Context()))
		wantTickAfter(time.Minute, 41)

		must(t, world.SetPace(t.Context(), Pace{Rate: 2}))
		wantTickAfter(3*time.Second, 47)

		err := world.SetPace(t.Context(), Pace{})
		if faults := fault.All(err); len(faults) != 1 || faults[0].Field != "ticks_per_second" {
			t.Errorf("a pace of 0 gave %v", err)
		}
	})
}

func TestClosedWorldResumesAtSameMoment(t *testing.T) {
	address := filepath.Join(t.TempDir(), "world.db")
	world := startWorld(t, address, paused)
	must(t, world.Step(t.Context()))
	_, err := world.Act(t.Context(), releaseAction("Ada", 5))
	must(t, err)
	must(t, world.Step(t.Context()))
	must(t, world.Close())

	if _, err := world.Survey(t.Context()); !errors.Is(err, errClosed) {
		t.Errorf("a closed world's survey gave %v", err)
	}
	resumed := startWorld(t, address, paused).Status().Moment
	if resumed != (Moment{Tick: 2, Actions: 1}) {
		t.Errorf("the world resumed at %+v", resumed)
	}
}

func TestWorldWaitsWhileStoreIsMissing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		address := filepath.Join(t.TempDir(), "world.db")
		world := startWorld(t, address, Pace{Rate: DefaultRate})
		must(t, os.Rename(address, address+".moved"))
		time.Sleep(3 * time.Second)
		stalled := world.Status()
		_, err := world.Act(t.Context(), releaseAction("Ada", 5))
		if err == nil || !strings.Contains(stalled.Trouble, "moved or deleted") {
			t.Fatalf("an action gave %v, and the status is %+v", err, stalled)
		}

		time.Sleep(3 * time.Second)
		if status := world.Status(); status != stalled {
			t.Errorf("without its store, the world went from %+v to %+v", stalled, status)
		}

		must(t, os.Rename(address+".moved", address))
		time.Sleep(3 * time.Second)
		if status := world.Status(); status.Trouble != "" || status.Tick <= stalled.Tick {
			t.Errorf("with its store back, the status is %+v", status)
		}
	})
}

func TestCrashedWorldCatchesUpWithoutFrequentCheckpoints(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		address := filepath.Join(t.TempDir(), "world.db")
		var checkpoints atomic.Int64
		r, err := runner.Open(t.Context(), runner.Options{Address: address, Stored: func(int) { checkpoints.Add(1) }}, smallPlan)
		must(t, err)
		world := Start(r, Pace{Rate: 0.1})
		time.Sleep(10 * time.Minute)
		synctest.Wait()
		checkpoints.Store(0)
		time.Sleep(10 * time.Minute)
		synctest.Wait()
		if checkpoints.Load() != 3 {
			t.Errorf("it saved %d checkpoints in 10 minutes, want 3", checkpoints.Load())
		}

		world.stop() // as a crash would, without saving
		<-world.stopped
		r.Close()
		resumed, err := runner.Open(t.Context(), runner.Options{Address: address}, nil)
		must(t, err)
		defer resumed.Close()
		if got, want := resumed.World, r.World; got.Hash() != want.Hash() {
			t.Errorf("the world resumed at tick %d, want %d", got.Tick(), want.Tick())
		}
	})
}
