package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/coordinator"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/node"
)

type nodeInput struct {
	natsx.Input
	DB    string  `json:"db" env:"LUDOPROBE_DB" help:"find the world in this DATABASE: mysql://user:password@host/name"`
	Lease float64 `json:"lease" help:"count a node as lost after this many SECONDS of silence; the same on every node"`
}

func nodeOp() op.Op {
	return op.DefineService(op.About{
		Name:    "node",
		Summary: "Play a zone of a Nature world that runs on several machines",
		Help: `The zones are dealt again whenever a node comes or goes, and the world is the same on any number.
"nature run" or "serve", with the same --nats and --db, starts the world and moves it on.`,
		Example:  "ludoprobe node --nats nats://127.0.0.1:4222 --db mysql://lab:secret@127.0.0.1/world",
		Parallel: true,
	}, nodeInput{Lease: 5}, runNode)
}

func runNode(ctx context.Context, env op.Env, in nodeInput) error {
	if !(in.Lease >= 1 && in.Lease <= 600) {
		return fault.Newf("--lease is %v; it must be from 1 to 600 seconds", in.Lease)
	}
	for {
		err := serveWorld(ctx, env, in)
		if !errors.Is(err, coordinator.ErrReplaced) {
			return err
		}
		env.Log.Warn("starting afresh", "because", err)
	}
}

func serveWorld(ctx context.Context, env op.Env, in nodeInput) error {
	site, err := zones.Connect(ctx, in.Input, in.DB, "node", func(news string) { env.Log.Warn(news) })
	if err != nil {
		return err
	}
	defer site.Close()
	return node.Run(ctx, site, node.Options{
		Lease: time.Duration(in.Lease * float64(time.Second)), Workers: env.Workers, Log: env.Log,
		Ready: func(name string) { env.Print(fmt.Sprintf("node %s serves the world of %s", name, site.Store.Name())) },
	})
}
