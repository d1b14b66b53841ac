package live

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

var anyView = rapid.Custom(func(t *rapid.T) tilecodec.View {
	place, side := rapid.IntRange(-150, 150), rapid.IntRange(1, 120)
	return tilecodec.View{
		Map: rapid.SampledFrom([]string{"garden", "Garden", "pot"}).Draw(t, "map"),
		X:   place.Draw(t, "x"), Y: place.Draw(t, "y"), Width: side.Draw(t, "width"), Height: side.Draw(t, "height"),
	}
})

// A flaky world gives no pictures while it is down.
type flaky struct {
	World
	down atomic.Bool
}

func (f *flaky) Picture(ctx context.Context, tiles []tilecodec.Tile) (Picture, error) {
	if f.down.Load() {
		return Picture{}, errors.New("a zone is missing")
	}
	return f.World.Picture(ctx, tiles)
}

func TestAClientsViewEqualsTheWorld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			k, err := runner.Open(t.Context(), runner.Options{}, smallPlan)
			must(t, err)
			world := &flaky{World: Start(k, paused)}
			defer func() { must(t, world.Close()) }()
			hub := NewHub(t.Context(), world, 2)
			clients := []*client{join(t, hub, anyView.Draw(t, "view")), join(t, hub, anyView.Draw(t, "view"))}
			truths := map[Moment]truth{{}: truthOf(k.World)}
			changed := func(err error) {
				must(t, err)
				truths[world.Status().Moment] = truthOf(k.World)
				time.Sleep(rapid.SampledFrom([]time.Duration{leastFrameGap, leastFrameGap, 0}).Draw(t, "wait"))
			}
			for range rapid.IntRange(1, 40).Draw(t, "deeds") {
				i := rapid.IntRange(0, 1).Draw(t, "client")
				switch c := clients[i]; rapid.SampledFrom([]string{"read", "tick", "pan", "jump", "stall", "plant", "reconnect", "outage"}).Draw(t, "deed") {
				case "read":
					for range rapid.IntRange(1, 3).Draw(t, "messages") {
						c.read()
						c.check(truths)
					}
				case "tick":
					changed(world.Step(t.Context()))
				case "pan":
					c.view.X += rapid.IntRange(-40, 40).Draw(t, "dx")
					c.view.Y += rapid.IntRange(-40, 40).Draw(t, "dy")
					c.look(c.view)
				case "jump":
					c.look(anyView.Draw(t, "view"))
				case "stall":
					for range stepsKept + 1 {
						changed(world.Step(t.Context()))
					}
				case "plant":
					_, err := world.Act(t.Context(), nature.Action{Verb: nature.Plant, Map: "garden", X: 95, Y: 60, Width: 12, Height: 15})
					changed(err)
				case "reconnect":
					c.viewer.Leave()
					clients[i] = join(t, hub, c.view)
				case "outage":
					world.down.Store(!world.down.Load())
				}
			}
			world.down.Store(false)
			time.Sleep(retryWait + leastFrameGap)
			for _, c := range clients {
				c.catchUp()
				c.check(truths)
				index, _ := MapIndex(world.Plan(), c.view.Map)
				if now := world.Status(); c.mirror.Tick != now.Tick || c.mirror.Actions != now.Actions || c.mirror.Map != index || c.status().Trouble != "" {
					t.Fatalf("the client has %+v, and the world is at %+v", c.mirror.Header, now)
				}
				for i := range c.view.Width * c.view.Height {
					if _, held := c.mirror.At(c.view.X+i%c.view.Width, c.view.Y+i/c.view.Width); !held {
						t.Fatalf("%+v does not cover %+v", c.mirror.Span, c.view)
					}
				}
				c.viewer.Leave()
			}
			if len(hub.wanted) > 0 || hub.Viewers() > 0 {
				t.Fatalf("%d viewers are left, and want %v", hub.Viewers(), hub.wanted)
			}
		})
	})
}

var garden = tilecodec.View{Map: "garden", Width: 64, Height: 64}

func TestAClientThatStopsReadingIsCaughtUpOrDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		world := start(t, "", Pace{Rate: DefaultRate})
		c := join(t, NewHub(t.Context(), world, 1), garden)
		// The network takes messages until the window is full.
		var unread [][]byte
		fill := func(wait time.Duration) error {
			ctx, cancel := context.WithTimeout(t.Context(), wait)
			defer cancel()
			for unread = nil; ; {
				message, err := c.viewer.Next(ctx)
				if err != nil {
					return err
				}
				unread = append(unread, append([]byte(nil), message...))
			}
		}
		if _ = fill(10050 * time.Millisecond); len(unread) != tilecodec.Window || world.Status().Tick != 100 {
			t.Fatalf("%d messages were sent, and the world is at %+v", len(unread), world.Status())
		}
		c.send(tilecodec.Request{Seen: tilecodec.Window})
		if c.read(); c.mirror.Tick != 100 || len(c.mirror.Tiles) != 4 {
			t.Errorf("it was brought to %+v", c.mirror.Header)
		}
		if err := fill(2 * Patience); !errors.Is(err, ErrStalled) {
			t.Errorf("stalling again gave %v", err)
		}
	})
}

func TestAnActionShowsBeforeTheNextTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		world := start(t, "", Pace{Rate: DefaultRate})
		c := join(t, NewHub(t.Context(), world, 1), garden)
		time.Sleep(1010 * time.Millisecond)
		shown, err := world.Act(t.Context(), release("Ada", 5))
		must(t, err)
		for c.mirror.Actions == 0 {
			c.read()
		}
		if c.mirror.Tick != shown.Tick {
			t.Errorf("an action of tick %d first showed at tick %d", shown.Tick, c.mirror.Tick)
		}
	})
}

func TestViewersHearOfPausesAndTrouble(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		world := &flaky{World: start(t, "", paused)}
		c := join(t, NewHub(t.Context(), world, 1), garden)
		c.catchUp()
		if time.Sleep(pulseGap); !c.read() || c.status().Pace != paused {
			t.Errorf("a still world sent no pulse, or its status is %+v", c.status())
		}
		world.down.Store(true)
		c.look(tilecodec.View{Map: "pot", Width: 1, Height: 1})
		if c.catchUp(); c.status().Trouble != "a zone is missing" {
			t.Errorf("the status is %+v", c.status())
		}
	})
}

func TestAHubHasLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := NewHub(t.Context(), start(t, "", paused), 1)
		c := join(t, hub, garden)
		if _, err := hub.Join(); !errors.Is(err, ErrCrowded) {
			t.Errorf("one viewer too many got %v", err)
		}
		for request, want := range map[string]string{
			`{"view":{"map":"garden","width":1025,"height":1}}`: "from 1 to 1024",
			`{"view":{"map":"garden","width":1}}`:               "from 1 to 1024",
			`{"view":{"map":"gardn","width":1,"height":1}}`:     `"garden"`,
			`{"map":"garden"}`:                                  `"view" or "seen"`,
		} {
			if err := c.viewer.Hear(t.Context(), []byte(request)); !fault.Is(err) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s gave %v", request, err)
			}
		}
		began := time.Now()
		for range requestsAtOnce + 2*requestsASecond {
			c.look(garden)
		}
		if took := time.Since(began); took < 2*time.Second {
			t.Errorf("a burst of jumps took only %v", took)
		}
	})
}
