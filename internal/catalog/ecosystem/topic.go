// Package ecosystem is the operations of the Nature world: running it, playing in it, and taking what has evolved.
package ecosystem

import (
	"context"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/catalog/ecosystem/keeper"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Topic lists the operations, and the model that sweeps the world's settings.
func Topic() op.Topic {
	return op.Topic{
		Name:    "nature",
		Summary: "Run a lasting world of Life trees and evolving bugs",
		Example: "ludoprobe nature run --until 2000 --out maps.png",
		Ops:     []op.Op{runOp(), actOp(), growOp(), exportOp()},
		Models:  []lab.Model{nature.Model()},
	}
}

type storeInput struct {
	DB *string `json:"db" env:"LUDOPROBE_DB" help:"keep the world in this PLACE: a SQLite file, or mysql://user:password@host/name"`
}

func (in storeInput) options(env op.Env) (keeper.Options, error) {
	options := keeper.Options{
		Workers:  env.Workers,
		Progress: func(done, total int) { env.Progress("Playing ticks", done, total) },
		Stored: func(tick int) {
			env.Kept(fmt.Sprintf("the world is stored up to tick %s, and the same command goes on from there", render.Number(tick, 0)))
		},
	}
	if op.Override(&options.Address, in.DB); in.DB != nil && *in.DB == "" {
		return options, fault.Newf("--db is empty; name a file, such as world.db")
	}
	return options, nil
}

// resume opens a world that must exist.
func (in storeInput) resume(ctx context.Context, env op.Env) (*keeper.Keeper, error) {
	if in.DB == nil {
		return nil, fault.Newf("--db is missing; name the database of a stored world, there or in LUDOPROBE_DB")
	}
	options, err := in.options(env)
	if err != nil {
		return nil, err
	}
	options.Stored = nil // no ticks will be played
	return keeper.Open(ctx, options, nil)
}
