package live

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

type failer interface {
	Helper()
	Fatal(...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// smallPlan has no side that is a multiple of a tile's, and a map smaller than one.
func smallPlan() (nature.Plan, error) {
	plan := nature.NewPlan(3, "garden", "pot")
	plan.Maps[0].Width, plan.Maps[0].Height = 101, 70
	plan.Maps[1].Width, plan.Maps[1].Height = 9, 33
	return plan, errors.Join(plan.Set("sprouts=0.005"), plan.Set("founders=0.1"))
}

var paused = Pace{Paused: true, Rate: DefaultRate}

func start(t *testing.T, address string, pace Pace) *Local {
	t.Helper()
	k, err := runner.Open(t.Context(), runner.Options{Address: address}, smallPlan)
	must(t, err)
	world := Start(k, pace)
	t.Cleanup(func() { _ = world.Close() })
	return world
}

func release(player string, x int) nature.Action {
	return nature.Action{Verb: nature.Release, Player: player, Map: "garden", X: x, Width: 3, Height: 3, Genome: genome.Random(genome.Base(), 1)}
}

func TestTheWorldKeepsItsPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		world := start(t, "", Pace{Rate: DefaultRate})
		after := func(wait time.Duration, want int) {
			t.Helper()
			time.Sleep(wait)
			synctest.Wait()
			if tick := world.Status().Tick; tick != want {
				t.Errorf("the tick is %d, not %d", tick, want)
			}
		}
		after(2*time.Second, 20)
		must(t, world.hold(t.Context(), func() error { time.Sleep(500 * time.Millisecond); return nil }))
		after(1500*time.Millisecond, 40) // it has caught up
		must(t, world.Step(t.Context()))
		after(time.Minute, 41)
		must(t, world.SetPace(t.Context(), Pace{Rate: 2}))
		after(3*time.Second, 47)
		if err := world.SetPace(t.Context(), Pace{}); !fault.Is(err) {
			t.Errorf("a pace of 0 gave %v", err)
		}
	})
}

func TestTheWorldComesBackAsItWasLeft(t *testing.T) {
	address := filepath.Join(t.TempDir(), "world.db")
	world := start(t, address, paused)
	must(t, world.Step(t.Context()))
	_, err := world.Act(t.Context(), release("Ada", 5))
	must(t, err)
	must(t, world.Step(t.Context()))
	must(t, world.Close())
	if _, err := world.Survey(t.Context()); !errors.Is(err, errClosed) {
		t.Errorf("a closed world's survey gave %v", err)
	}
	if now := start(t, address, paused).Status().Moment; now != (Moment{Tick: 2, Actions: 1}) {
		t.Errorf("it came back at %+v", now)
	}
}

func TestALostStoreIsShownUntilItIsBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		address := filepath.Join(t.TempDir(), "world.db")
		world := start(t, address, Pace{Rate: DefaultRate})
		must(t, os.Rename(address, address+".moved"))
		time.Sleep(3 * time.Second)
		stuck := world.Status()
		if _, err := world.Act(t.Context(), release("Ada", 5)); err == nil || !strings.Contains(stuck.Trouble, "moved or deleted") {
			t.Fatalf("an action gave %v, and the status is %+v", err, stuck)
		}
		if time.Sleep(3 * time.Second); world.Status() != stuck {
			t.Errorf("the world went on from %+v to %+v", stuck, world.Status())
		}
		must(t, os.Rename(address+".moved", address))
		if time.Sleep(3 * time.Second); world.Status().Trouble != "" || world.Status().Tick <= stuck.Tick {
			t.Errorf("with its store back the world is %+v", world.Status())
		}
	})
}

func TestPlayersAreRankedByTheirLivingBugs(t *testing.T) {
	world := start(t, "", paused)
	for i, player := range []string{"Ada", "Bo", "Bo"} {
		_, err := world.Act(t.Context(), release(player, 10*i))
		must(t, err)
	}
	want := []Score{{Player: "Bo", Lineages: 2}, {Player: "Ada", Lineages: 1}}
	for bug := range world.keeper.World.Maps()[0].Bugs() {
		if i := slices.IndexFunc(want, func(s Score) bool { return s.Player == bug.Lineage.Player }); i >= 0 {
			want[i].Bugs++
		}
	}
	survey, err := world.Survey(t.Context())
	must(t, err)
	if got := survey.Scoreboard(); !slices.Equal(got, want) {
		t.Errorf("the scoreboard is %v, not %v", got, want)
	}
	if largest := survey.Maps[0].Clans.Largest(4); largest[2].Player == "" || largest[3].Bugs != 1 {
		t.Errorf("the largest lineages are %v", largest)
	}
}

func TestASearchFindsTheNearestBugOrTheNamedOne(t *testing.T) {
	plan := nature.MapPlan{Width: 20, Height: 10}
	bugs := slices.Values([]nature.Bug{{ID: 1, X: 2, Y: 0}, {ID: 2, X: 19, Y: 0}, {ID: 3, X: 9, Y: 5, Lineage: nature.Lineage{ID: 7, Player: "Ada"}}})
	for search, want := range map[Search]uint64{
		{Within: 3}: 2, {}: 0, {X: 2}: 1, {X: 9, Y: 9, Within: 3}: 0, {ID: 3}: 3, {ID: 4, Within: 9}: 0,
		{Within: 20, Lineage: 7}: 3, {Within: 20, Player: "Ada"}: 3,
	} {
		if bug, found := search.Nearest(plan, bugs); bug.ID != want || found != (want != 0) {
			t.Errorf("%+v found bug %d, not %d", search, bug.ID, want)
		}
	}
}

func TestPartsOfAMapPaintWhatTheWholeDoes(t *testing.T) {
	world := start(t, "", paused)
	tiles := []tilecodec.Tile{{Column: 1, Row: 1}, {Column: 3, Row: 2}, {Column: 1}}
	whole, err := world.Picture(t.Context(), tiles)
	must(t, err)
	joined := Blank(tiles)
	for _, part := range []image.Rectangle{image.Rect(0, 0, 40, 70), image.Rect(40, 0, 101, 45), image.Rect(40, 45, 101, 70)} {
		Paint(joined, 0, world.keeper.World.Maps()[0], part)
	}
	if !reflect.DeepEqual(joined, whole.Tiles) || *joined[tiles[0]] == (tilecodec.Cells{}) {
		t.Error("the paintings differ, or are blank")
	}
}
