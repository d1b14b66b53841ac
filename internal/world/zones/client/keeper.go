package client

import (
	"context"
	"errors"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/natsx"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A Keeper has the nodes run a world, and keeps a copy of it to look at. It serves one goroutine at a time.
type Keeper struct {
	*client
	options runner.Options
	warn    func(message string)

	world      *nature.World
	checkpoint int // that it is from
}

// Open reaches the stored world. If there is none, it starts one from the plan that it then asks for.
func Open(ctx context.Context, broker natsx.Input, options runner.Options, warn func(string), plan func() (nature.Plan, error)) (*Keeper, error) {
	site, err := zones.Connect(ctx, broker, options.Address, "nature", warn)
	if err != nil {
		return nil, err
	}
	k := &Keeper{options: options, warn: warn}
	if _, err = found(ctx, site.Store, options.Address, plan); err == nil {
		k.client, err = follow(ctx, site, live.Moment{})
	}
	if err == nil {
		err = k.advance(ctx, nil)
	}
	if err != nil {
		site.Close()
		return nil, err
	}
	return k, nil
}

// Look returns the world as the last call left it.
func (k *Keeper) Look() *nature.World { return k.world }

// Act takes an action. If it returns nil, the action is stored.
func (k *Keeper) Act(ctx context.Context, action nature.Action) error {
	watched, stop := k.watch(ctx)
	_, err := ask(watched, k.client, zones.Act, once(action))
	if stop(); err != nil {
		return err
	}
	return k.advance(ctx, nil)
}

// Run has the world played until a tick, and stored there.
func (k *Keeper) Run(ctx context.Context, until int) error { return k.advance(ctx, &until) }

func (k *Keeper) advance(ctx context.Context, until *int) error {
	for {
		checkpoint, err := k.reach(ctx, until)
		if err != nil || checkpoint == k.checkpoint {
			return err
		}
		pieces, err := zones.Pieces(ctx, k.Store, checkpoint)
		var world *nature.World
		if err == nil {
			world, err = nature.Join(pieces)
		}
		if err == nil {
			k.world, k.checkpoint = world, checkpoint
			k.tellStored(world.Tick())
		}
		if !errors.Is(err, zones.ErrOutdated) {
			return err
		}
	}
}

func (k *Keeper) reach(ctx context.Context, until *int) (checkpoint int, err error) {
	ctx, stop := k.watch(ctx)
	defer stop()
	for {
		answer, err := ask(ctx, k.client, zones.Advance, until)
		if err != nil || answer.Value != 0 {
			return answer.Value, err
		}
		k.tellStored(answer.News.Tick) // the nodes store it within seconds, or else play it again
		k.options.Progress(answer.News.Tick-k.world.Tick(), *until-k.world.Tick())
	}
}

func (k *Keeper) tellStored(tick int) {
	if k.options.Stored != nil {
		k.options.Stored(tick)
	}
}

// watch warns of trouble that lasts, and ends its context if waiting is of no use. Call stop when done.
func (k *Keeper) watch(ctx context.Context) (_ context.Context, stop func()) {
	ctx, fail := context.WithCancelCause(ctx)
	go func() {
		well, warned := time.Now(), ""
		for ctx.Err() == nil {
			switch status, refusal := k.standing(); {
			case refusal != nil:
				fail(refusal)
			case status.Trouble == "":
				well, warned = time.Now(), ""
			case time.Since(well) > zones.Patience:
				fail(errors.New("gave up after a minute: " + status.Trouble))
			case time.Since(well) > zones.Silence+zones.Pulse && status.Trouble != warned:
				warned = status.Trouble
				k.warn(warned)
			}
			time.Sleep(zones.Pulse)
		}
	}()
	return ctx, func() { fail(nil) }
}
