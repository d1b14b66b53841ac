package server

import (
	"context"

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
	Pace *float64 `json:"pace" help:"run the world at N ticks a second, or start it paused with 0 (default 10; a gateway keeps the current pace)"`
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
	return live.Start(r, in.pace()), nil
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
