package server

import (
	"context"
	"errors"
	"fmt"

	"github.com/adrg/xdg"

	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/op/memory"
	"github.com/ludoprobe/ludoprobe/internal/server/auth"
	"github.com/ludoprobe/ludoprobe/internal/server/jobs"
	"github.com/ludoprobe/ludoprobe/internal/server/worldapi"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

type serveInput struct {
	listenOptions
	worldOptions
	natsx.Input
	DB       string `json:"db" env:"LUDOPROBE_DB" help:"keep the world and results in this DATABASE: a SQLite file, or mysql://user:password@host/name"`
	NewLinks bool   `json:"new_links" help:"replace the host's and the guests' links, which otherwise stay the same after a restart"`
}

// Topic returns the topic that holds the serve command.
func Topic() op.Topic {
	return op.Topic{Name: "serve", TopLevel: true, Example: "ludoprobe serve", Ops: []op.Op{op.DefineService(op.About{
		Name:    "serve",
		Summary: "Serve every game to a browser, with a Nature world to share with friends",
		Help: `Without --db, the world and the results are kept in a SQLite file in your data folder.
If other machines can reach the server, every request needs the token from one of the links that it prints.
With --nats, jobs run on the broker's workers whenever any are connected. If --db is also a MySQL
database, the world runs on "ludoprobe node" processes, and this server is a gateway to it.
Several gateways can serve one world.`,
		Example:  "ludoprobe serve\nludoprobe serve --lan\nludoprobe serve --public https://play.example.org --db world.db",
		Parallel: true, HasKernels: true,
	}, serveInput{listenOptions: listenOptions{Addr: "127.0.0.1:8080"}}, runServer)}}
}

func runServer(ctx context.Context, env op.Env, in serveInput) (err error) {
	if err := in.pace().Check(); err != nil {
		return err
	}
	memory.CollectBefore(memory.Limit() / 2) // the rest is for tasks
	listener, hosts, err := in.listen()
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	db, err := in.openStore(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	var broker *natsx.Conn // nil without --nats
	if in.Given() {
		broker, err = in.Connect(ctx, "gateway", func(message string) { env.Log.Warn(message) })
		if err != nil {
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
	s := &server{address: visitorURL(listener, hosts), auth: auth.Authenticator{Hosts: hosts}, store: db, log: env.Log}
	s.world = worldapi.Handlers{World: world, Hub: live.NewHub(ctx, world, maxViewers), Proxied: hosts.Public != nil}
	s.jobs = jobs.NewRunner(ctx, env, db, jobs.Broker{Conn: broker, Options: in.Input})
	defer s.jobs.Close()
	defer stop()
	if in.NewLinks {
		if err := auth.RenewTokens(ctx, db); err != nil {
			return err
		}
	}
	if hosts.Public != nil || !isLoopback(listener) {
		if s.auth.Tokens, err = auth.LoadTokens(ctx, db); err != nil {
			return err
		}
		go s.auth.Tokens.Poll(ctx)
	}
	db.HideDetails(s.log)
	s.route()
	s.log.Info("listening", "addr", listener.Addr().String())
	env.Print(s.startupMessage())
	return s.serve(ctx, listener)
}

// isGateway reports whether the world runs on nodes, which need a database that they can all connect to.
func (in serveInput) isGateway() bool { return in.Given() && store.SupportsNodes(in.DB) }

func (in serveInput) openStore(ctx context.Context) (_ *store.Store, err error) {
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
