package server

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/client"
)

const maxViewers = 6000

type worldOptions struct {
	Pace *float64 `json:"pace" help:"run the world at N ticks a second, or start it paused with 0 (default: as it last ran, at first 10)"`
}

func (in worldOptions) pace() live.Pace {
	if in.Pace == nil || *in.Pace == 0 {
		return live.Pace{Paused: in.Pace != nil, Rate: live.DefaultRate}
	}
	return live.Pace{Rate: *in.Pace}
}

// openWorld resumes the stored world, or starts the default one. A gateway connects to the nodes that run it.
func (in serveInput) openWorld(ctx context.Context, env op.Env, db *store.Store, broker *natsx.Conn) (live.World, error) {
	if in.isGateway() {
		return in.openGateway(ctx, db, broker)
	}
	r, err := runner.Open(ctx, runner.Options{Store: db, Workers: env.Workers}, defaultPlan)
	if err != nil {
		return nil, err
	}
	world := &paceSavingWorld{documents: db.Documents("world", 1<<20), log: env.Log}
	pace := world.loadPace(ctx)
	switch {
	case in.Pace == nil:
	case *in.Pace == 0:
		pace.Paused = true
	default:
		pace = in.pace()
	}
	world.World = live.Start(r, pace)
	world.savePace(ctx)
	return world, nil
}

// A paceSavingWorld is a world in this process that stores its pace, so that a restart does not change it.
// A world on nodes stores its own pace.
type paceSavingWorld struct {
	live.World
	documents store.DocumentStore
	log       *slog.Logger

	mutex sync.Mutex
	saved live.Pace
}

const paceDocument = "pace"

// loadPace returns the stored pace, or else the default one.
func (w *paceSavingWorld) loadPace(ctx context.Context) live.Pace {
	data, err := w.documents.Get(ctx, paceDocument)
	if err != nil || json.Unmarshal(data, &w.saved) != nil || w.saved.Check() != nil {
		w.saved = live.Pace{Rate: live.DefaultRate}
	}
	return w.saved
}

// savePace stores the pace if it has changed. A failure is only logged, because the host must be able to pause
// the world while the database is down. Close tries again.
func (w *paceSavingWorld) savePace(ctx context.Context) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	pace := w.Status().Pace
	if pace == w.saved {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	data, err := json.Marshal(pace)
	if err == nil {
		err = w.documents.Put(ctx, paceDocument, data)
	}
	if err != nil {
		w.log.Warn("the world's pace was not stored", "error", err)
		return
	}
	w.saved = pace
}

func (w *paceSavingWorld) SetPace(ctx context.Context, pace live.Pace) error {
	defer w.savePace(ctx)
	return w.World.SetPace(ctx, pace)
}

func (w *paceSavingWorld) Step(ctx context.Context) error {
	defer w.savePace(ctx)
	return w.World.Step(ctx)
}

func (w *paceSavingWorld) Close() error {
	defer w.savePace(context.Background())
	return w.World.Close()
}

func defaultPlan() (nature.Plan, error) { return nature.NewPlan(1), nil }

func (in serveInput) openGateway(ctx context.Context, db *store.Store, broker *natsx.Conn) (live.World, error) {
	site, err := zones.NewSession(ctx, broker, db)
	if err != nil {
		return nil, err
	}
	options := client.GatewayOptions{Address: in.DB, Plan: defaultPlan}
	if in.Pace != nil {
		options.Pace = new(in.pace())
	}
	return client.OpenGateway(ctx, site, options)
}
