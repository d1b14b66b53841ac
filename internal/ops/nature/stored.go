package nature

import (
	"context"
	"fmt"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/zones/client"
)

type storeInput struct {
	DB *string `json:"db" env:"LUDOPROBE_DB" help:"keep the world in this PLACE: a SQLite file, or mysql://user:password@host/name"`
	natsx.Input
}

// A worldRunner runs a world, either in this process or on nodes.
type worldRunner interface {
	// Look returns the world as the last call left it.
	Look() *nature.World
	Act(context.Context, nature.Action) error
	Run(ctx context.Context, until int) error
	Close()
}

type localRunner struct{ *runner.Runner }

func (r localRunner) Look() *nature.World { return r.World }

func (in storeInput) options(env op.Env) (runner.Options, error) {
	options := runner.Options{
		Workers:  env.Workers,
		Patience: time.Minute,
		Waiting:  func(reason error) { env.Warnf("%v; waiting for up to a minute", reason) },
		Progress: func(done, total int) { env.Progress("Playing ticks", done, total) },
		Stored: func(tick int) {
			env.ReportSaved(fmt.Sprintf("the world is stored up to tick %s, and the same command goes on from there",
				render.Number(tick, 0)))
		},
	}
	op.Override(&options.Address, in.DB)
	if in.DB != nil && *in.DB == "" {
		return options, fault.Newf("%s is empty; name a file, such as world.db", fault.Input("db"))
	}
	return options, nil
}

// openOrCreate opens the world. If there is none, it calls plan and creates one.
func (in storeInput) openOrCreate(
	ctx context.Context, env op.Env, options runner.Options, plan func() (nature.Plan, error),
) (worldRunner, error) {
	if in.Given() {
		return client.Open(ctx, in.Input, options, env.Warn, plan)
	}
	local, err := runner.Open(ctx, options, plan)
	return localRunner{local}, err
}

// openExisting opens a world that must exist.
func (in storeInput) openExisting(ctx context.Context, env op.Env) (worldRunner, error) {
	if in.DB == nil {
		return nil, fault.Newf("%s is missing; give the database of a stored world, or set LUDOPROBE_DB", fault.Input("db"))
	}
	options, err := in.options(env)
	if err != nil {
		return nil, err
	}
	options.Stored = nil // no ticks will be played
	return in.openOrCreate(ctx, env, options, nil)
}
