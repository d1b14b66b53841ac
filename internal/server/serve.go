package server

import (
	"context"
	"errors"
	"fmt"

	"github.com/adrg/xdg"

	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/jobs"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

type input struct {
	place
	worldInput
	natsx.Input
	DB       string `json:"db" env:"LUDOPROBE_DB" help:"keep the world and results in this PLACE: a SQLite file, or mysql://user:password@host/name"`
	NewLinks bool   `json:"new_links" help:"replace the host's and the guests' links, which otherwise stay the same"`
}

// Topic holds the one command, which stands alone.
func Topic() op.Topic {
	return op.Topic{Example: "ludoprobe serve", Ops: []op.Op{op.DefineService(op.About{
		Name:    "serve",
		Summary: "Serve every game to a browser, and a living world to share with friends",
		Help: `With no --db, the world and the results are kept in a SQLite file in your data folder.
If anyone but this machine could reach the server, every request needs the token of a link.
With --nats, its jobs go to the broker's workers, whenever there are any. With a MySQL --db too,
it is a gateway, one of any number, to a world that "ludoprobe node" runs.`,
		Example:  "ludoprobe serve\nludoprobe serve --lan\nludoprobe serve --public https://play.example.org --db world.db",
		Parallel: true, Tuned: true,
	}, input{place: place{Addr: "127.0.0.1:8080"}}, run)}}
}

func run(ctx context.Context, env op.Env, in input) (err error) {
	if err := in.pace().Check(); err != nil {
		return err
	}
	listener, names, err := in.listen()
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	db, err := in.openStore(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	var broker *natsx.Link // nil without --nats
	if in.Given() {
		if broker, err = in.Connect(ctx, "gateway", func(news string) { env.Log.Warn(news) }); err != nil {
			return err
		}
		defer broker.Close()
	}
	world, err := in.openWorld(ctx, env, db, broker)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, world.Close()) }()

	ctx, stop := context.WithCancel(ctx)
	s := &server{address: addressOf(listener, names), gate: auth.Gate{Names: names}, store: db, log: env.Log}
	s.world, s.hub = world, live.NewHub(ctx, world, mostViewers)
	s.jobs = jobs.NewRunner(ctx, env, db, broker)
	defer s.jobs.Wait()
	defer stop()
	if in.NewLinks {
		if err := auth.RenewTokens(ctx, db); err != nil {
			return err
		}
	}
	if names.Public != nil || !isLoopback(listener) {
		if s.gate.Tokens, err = auth.LoadTokens(ctx, db); err != nil {
			return err
		}
		go s.gate.Tokens.Follow(ctx)
	}
	s.route()
	s.log.Info("listening", "addr", listener.Addr().String())
	env.Say(s.greeting())
	return s.serve(ctx, listener)
}

// isGateway reports whether the world runs on nodes, which need a database that they all reach.
func (in input) isGateway() bool { return in.Given() && store.Shareable(in.DB) }

func (in input) openStore(ctx context.Context) (_ *store.Store, err error) {
	if in.isGateway() {
		return zones.OpenStore(ctx, in.DB)
	}
	if in.DB == "" {
		if in.DB, err = xdg.DataFile("ludoprobe/workbench.db"); err != nil {
			return nil, fmt.Errorf("your data folder cannot be written, so name a file with --db: %w", err)
		}
	}
	return store.Open(ctx, in.DB, true)
}
