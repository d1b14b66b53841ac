package zonestest

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"image"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/client"
	"github.com/ludoprobe/ludoprobe/lab"
)

// A Witness has a viewer and a player on each of two gateways, and keeps all that they see and do.
type Witness struct {
	Gateways [2]*client.Gateway

	rig      *Rig
	plan     nature.Plan
	tiles    []tilecodec.Tile // all of the first map
	visitors *errgroup.Group
	failed   context.Context
	leave    chan struct{}

	mu      sync.Mutex
	seen    [2][]sight
	actions []deed
}

type sight struct {
	live.Moment
	digest uint32
}

type deed struct {
	live.Moment
	nature.Action
}

// Witness starts a world from a plan, and watches it.
func (r *Rig) Witness(plan nature.Plan, ticksASecond float64) *Witness {
	r.T.Helper()
	w := &Witness{rig: r, plan: plan, Gateways: [2]*client.Gateway{r.Gateway(plan), r.Gateway(plan)}, leave: make(chan struct{})}
	m := plan.Maps[0]
	w.tiles = slices.Collect(tilecodec.Cover(0, m.Width, m.Height, 0, 0, m.Width, m.Height).Tiles())
	ctx, cancel := context.WithTimeout(context.Background(), 24*time.Hour) // in place of a gateway's own, shorter limit
	r.T.Cleanup(cancel)
	w.visitors, w.failed = errgroup.WithContext(ctx)
	w.visitors.Go(func() error { return w.Gateways[0].SetPace(ctx, live.Pace{Rate: ticksASecond}) })
	for i := range w.Gateways {
		w.repeat(func(int) error { return w.look(ctx, i) }, 40*time.Millisecond)
		w.repeat(func(turn int) error { return w.play(ctx, i, 2*turn+i) }, 150*time.Millisecond)
	}
	return w
}

func (w *Witness) repeat(do func(turn int) error, rest time.Duration) {
	w.visitors.Go(func() error {
		for turn := 0; ; turn++ {
			if err := do(turn); err != nil {
				return err
			}
			select {
			case <-w.leave:
				return nil
			case <-time.After(rest):
			}
		}
	})
}

func (w *Witness) look(ctx context.Context, gateway int) error {
	picture, err := w.Gateways[gateway].Picture(ctx, w.tiles)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seen[gateway] = append(w.seen[gateway], sight{picture.Moment, w.digest(picture.Tiles)})
	return nil
}

func (w *Witness) digest(picture map[tilecodec.Tile]*tilecodec.Cells) (sum uint32) {
	for _, tile := range w.tiles {
		sum = crc32.Update(sum, crc32.IEEETable, tilecodec.Whole(picture[tile]))
	}
	return sum
}

func (w *Witness) play(ctx context.Context, gateway, turn int) (err error) {
	m := w.plan.Maps[turn/8%len(w.plan.Maps)]
	d := deed{Action: nature.Action{
		Verb: []nature.Verb{nature.Plant, nature.Release, nature.Stamp, nature.Clear}[turn/2%4], Player: fmt.Sprint("player ", gateway),
		Map: m.Name, X: turn * 37 % m.Width, Y: turn * 11 % m.Height, Width: 1, Height: 20,
		Pattern: []byte("bo$2bo$3o!"), Genome: genome.Random(genome.Base(), lab.Seed(turn)),
	}}
	if growth, due := map[int]genome.Growth{9: genome.AddCell, 200: genome.AddState}[turn]; due {
		d.Verb, d.Growth = nature.Grow, []genome.Growth{growth}
	}
	if d.Moment, err = w.Gateways[gateway].Act(ctx, d.Action); err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.actions = append(w.actions, d)
	return nil
}

// AwaitMotion waits until both viewers have seen further ticks and actions than any that may have been under way.
func (w *Witness) AwaitMotion() {
	w.rig.T.Helper()
	var from live.Moment
	for _, g := range w.Gateways {
		from = slices.MaxFunc([]live.Moment{from, g.Status().Moment}, compareMoments)
	}
	w.rig.Until("the world moves", func() bool {
		w.rig.Must(context.Cause(w.failed))
		w.mu.Lock()
		defer w.mu.Unlock()
		return !slices.ContainsFunc(w.seen[:], func(seen []sight) bool {
			return seen == nil || seen[len(seen)-1].Tick < from.Tick+5 || seen[len(seen)-1].Actions < from.Actions+3
		})
	})
}

func compareMoments(a, b live.Moment) int { return cmp.Or(a.Tick-b.Tick, a.Actions-b.Actions) }

// A Verdict is what a witness found to be right.
type Verdict struct {
	live.Moment
	Pictures int
	Hash     string
}

// Judge pauses the world, and plays the acknowledged actions in this process. It fails the test
// unless that shows every picture that was seen, in the order in which it was seen, and ends on the nodes' hash.
func (w *Witness) Judge() Verdict {
	r := w.rig
	r.T.Helper()
	close(w.leave)
	r.Must(w.visitors.Wait())
	r.Must(w.Gateways[0].Step(context.Background()))
	end := w.Gateways[0].Status().Moment
	if end.Actions != len(w.actions) {
		r.T.Fatalf("the world has %d actions, and %d were acknowledged", end.Actions, len(w.actions))
	}
	verdict := Verdict{end, len(w.seen[0]) + len(w.seen[1]), r.Hash(fmt.Sprint("--until ", end.Tick))}

	world, err := nature.New(w.plan)
	r.Must(err)
	slices.SortFunc(w.actions, func(a, b deed) int { return a.Actions - b.Actions })
	for w.compare(world); world.Tick() < end.Tick; w.compare(world) {
		if next := world.Actions(); next < len(w.actions) && w.actions[next].Tick == world.Tick() {
			r.Must(world.Act(w.actions[next].Action, nil))
		} else {
			r.Must(world.Step(1))
		}
	}
	if left := slices.Concat(w.seen[:]...); len(left) > 0 {
		r.T.Fatalf("a viewer saw %+v, which never was, or came out of order", left[0].Moment)
	}
	if world.Hash() != verdict.Hash {
		r.T.Fatalf("at %+v the nodes' hash is %s, and one process's %s", end, verdict.Hash, world.Hash())
	}
	return verdict
}

// compare checks the sights of this moment, and drops them.
func (w *Witness) compare(world *nature.World) {
	now := live.Moment{Tick: world.Tick(), Actions: world.Actions()}
	for i := range w.seen {
		for ; len(w.seen[i]) > 0 && w.seen[i][0].Moment == now; w.seen[i] = w.seen[i][1:] {
			m, picture := world.Maps()[0], live.Blank(w.tiles)
			if live.Paint(picture, 0, m, image.Rect(0, 0, m.Plan().Width, m.Plan().Height)); w.digest(picture) != w.seen[i][0].digest {
				w.rig.T.Fatalf("gateway %d showed a wrong picture of %+v", i, now)
			}
		}
	}
}
