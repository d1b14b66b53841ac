package zones_test

import (
	"context"
	"errors"
	"reflect"
	"regexp"
	"testing"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/zonestest"
)

// untroubled leaves out the trouble that a busy machine may cause at any moment.
func untroubled(w live.World) live.Status {
	status := w.Status()
	status.Trouble = ""
	return status
}

func TestAGatewayAnswersAsOneProcessDoes(t *testing.T) {
	r, _ := newRig(t)
	ctx, plan, paused := t.Context(), zonestest.SmallPlan(), live.Pace{Paused: true, Rate: 3}
	g := r.Gateway(plan)
	brief, cancel := context.WithTimeout(ctx, 2500*time.Millisecond)
	defer cancel()
	if _, err := g.Act(brief, planting); err == nil || !regexp.MustCompile("no node is running.*may yet be taken").MatchString(err.Error()) {
		t.Errorf("with no nodes, the error is %v", err)
	}
	for range 3 {
		r.Node()
	}
	r.AwaitDeal(3)
	r.Must(g.SetPace(ctx, paused))
	k, err := runner.Open(ctx, runner.Options{}, func() (nature.Plan, error) { return plan, nil })
	r.Must(err)
	r.Must(k.Run(ctx, g.Status().Tick))
	local := live.Start(k, paused)
	defer func() { r.Must(local.Close()) }()

	release := nature.Action{Verb: nature.Release, Player: "Ada", Map: "meadow", Y: 20, Width: 4, Height: 40, Genome: genome.Random(genome.Base(), 1)}
	for i, ask := range []func(live.World) (any, error){
		func(w live.World) (any, error) { return w.Act(ctx, release) },
		func(w live.World) (any, error) { _, err := w.Act(ctx, release); return nil, err }, // the area is full
		func(w live.World) (any, error) { return nil, w.Step(ctx) },
		func(w live.World) (any, error) { return untroubled(w), nil },
		func(w live.World) (any, error) { return w.Plan(), nil },
		func(w live.World) (any, error) {
			return w.Picture(ctx, []tilecodec.Tile{{}, {Column: 1, Row: 2}, {Map: 1}})
		},
		func(w live.World) (any, error) { return w.Picture(ctx, nil) },
		func(w live.World) (any, error) { return w.Find(ctx, live.Search{X: 2, Y: 25, Within: 9}) },
		func(w live.World) (any, error) { return w.Find(ctx, live.Search{ID: 1}) },
		func(w live.World) (any, error) { return w.Survey(ctx) },
		func(w live.World) (any, error) { return w.History(ctx, 1) },
		func(w live.World) (any, error) { return w.Commonest(ctx, 0) },
		func(w live.World) (any, error) { return nil, w.SetPace(ctx, live.Pace{}) },
	} {
		got, gotErr := ask(g)
		want, wantErr := ask(local)
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(gotErr, wantErr) && !errors.Is(gotErr, wantErr) {
			t.Errorf("question %d gave %+v, %v; want %+v, %v", i, got, gotErr, want, wantErr)
		}
	}
}

func TestGatewaysShareAPaceThatOutlivesEveryNode(t *testing.T) {
	r, _ := newRig(t)
	node, one, other := r.Node(), r.Gateway(zonestest.SmallPlan()), r.Gateway(zonestest.SmallPlan())
	r.Must(one.SetPace(t.Context(), live.Pace{Rate: 200}))
	r.Until("the other sees the world move", func() bool { return other.Status().Rate == 200 && other.Status().Tick > 20 })
	r.Must(other.Step(t.Context()))
	stopped := untroubled(other)
	if stopped.Pace != (live.Pace{Paused: true, Rate: 200}) {
		t.Errorf("after a step, the pace is %+v", stopped.Pace)
	}
	node.Restart()
	r.Must(one.Step(t.Context()))
	stopped.Tick++
	r.Until("both see one more tick", func() bool { return one.Status() == stopped && other.Status() == stopped })
}
