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
	DB    string  `json:"db" env:"LUDOPROBE_DB" help:"the MySQL DATABASE that holds the world: mysql://user:password@host/name"`
	Lease float64 `json:"lease" help:"treat a node as lost after this many SECONDS of silence; use the same value on every node"`
}

func nodeOp() op.Op {
	return op.DefineService(op.About{
		Name:    "node",
		Summary: "Run one zone of a Nature world that runs on several machines",
		Help: `The zones are reassigned whenever a node joins or leaves. The number of nodes never changes the world.
To create the world and make it advance, use "nature run" or "serve" with the same --nats and --db.`,
		Example:  "ludoprobe node --nats nats://127.0.0.1:4222 --db mysql://lab:secret@127.0.0.1/world",
		Parallel: true,
	}, nodeInput{Lease: 5}, runNode)
}

func runNode(ctx context.Context, env op.Env, in nodeInput) error {
	if !(in.Lease >= 1 && in.Lease <= 600) {
		return fault.Newf("%s is %v; it must be from 1 to 600 seconds", fault.Input("lease"), in.Lease)
	}
	for {
		err := serveWorld(ctx, env, in)
		if !errors.Is(err, coordinator.ErrReplaced) {
			return err
		}
		env.Log.Warn("reconnecting", "reason", err)
	}
}

func serveWorld(ctx context.Context, env op.Env, in nodeInput) error {
	session, err := zones.Connect(ctx, in.Input, in.DB, "node", func(message string) { env.Log.Warn(message) })
	if err != nil {
		return err
	}
	defer session.Close()
	return node.Run(ctx, session, node.Options{
		Lease:   time.Duration(in.Lease * float64(time.Second)),
		Workers: env.Workers,
		Log:     env.Log,
		Ready: func(name string) {
			env.Print(fmt.Sprintf("node %s serves the world of %s", name, session.Store.Name()))
		},
	})
}
