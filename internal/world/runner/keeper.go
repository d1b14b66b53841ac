// Package runner runs a world and keeps it in a store, so that no crash loses it.
package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

// Checkpoints come soon after a start and then less often, and take a twentieth of the time at most.
// When they come changes no result.
const (
	firstWait, longestWait = 500 * time.Millisecond, 10 * time.Second
	waitPerSave            = 20
)

// Options say where and how a world is kept. The functions may be nil.
type Options struct {
	Address string // "" keeps it in memory alone
	// Store, if set, is used in place of Address, and stays open when the keeper closes.
	Store   *store.Store
	Workers int
	// Recovered, if set, allows falling back from a damaged checkpoint, and is told when that happens.
	Recovered func(damage error)
	// Stored is told the tick up to which the world is safe.
	Stored func(tick int)
	// Progress is told of each tick.
	Progress func(done, total int)
}

// A Keeper holds a world and its store. It serves one goroutine at a time.
type Keeper struct {
	// World is for looking at. Change it only through the keeper.
	World *nature.World

	options Options
	store   *store.Store  // nil if there is none
	saved   moment        // of the newest checkpoint
	wait    time.Duration // between that and the next
	due     time.Time
}

type moment struct{ tick, actions int }

func (k *Keeper) now() moment { return moment{k.World.Tick(), k.World.Actions()} }

// Close lets other processes open the world. It saves nothing.
func (k *Keeper) Close() {
	if k.store != nil && k.options.Store == nil {
		k.store.Close()
	}
}

// Act takes an action. If it returns nil, the action is stored.
func (k *Keeper) Act(ctx context.Context, action nature.Action) error {
	if k.store == nil {
		return k.World.Act(action, nil)
	}
	return k.World.Act(action, func() error {
		data, err := json.Marshal(action)
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
		// Once begun, the write is seen through, so that the answer says what the log holds.
		return k.store.Log(context.WithoutCancel(ctx), store.Action{Number: k.World.Actions() + 1, Tick: k.World.Tick(), Data: data})
	})
}

// Run steps the world until a tick. It saves a checkpoint now and then, and when it stops, even if it was cancelled.
func (k *Keeper) Run(ctx context.Context, until int) error {
	var failure error // of the store, which is then not tried again
	err := k.stepUntil(ctx, until, func() error {
		failure = k.SaveIfDue(ctx)
		return failure
	})
	if failure == nil {
		failure = k.Save(ctx)
	}
	return cmp.Or(failure, err)
}

func (k *Keeper) stepUntil(ctx context.Context, until int, afterEach func() error) error {
	for from := k.World.Tick(); k.World.Tick() < until; {
		err := ctx.Err()
		if err == nil {
			err = k.Step()
		}
		if err == nil && afterEach != nil {
			err = afterEach()
		}
		if err != nil {
			return err
		}
		if k.options.Progress != nil {
			k.options.Progress(k.World.Tick()-from, until-from)
		}
	}
	return nil
}

// Step plays one tick, and saves nothing.
func (k *Keeper) Step() error { return k.World.Step(k.options.Workers) }

// SaveIfDue stores a checkpoint if it is time for one.
func (k *Keeper) SaveIfDue(ctx context.Context) (err error) {
	switch start := time.Now(); {
	case k.wait == 0:
		k.wait = firstWait
	case start.After(k.due):
		err = k.Save(ctx)
		k.wait = max(min(2*k.wait, longestWait), waitPerSave*time.Since(start))
	default:
		return nil
	}
	k.due = time.Now().Add(k.wait)
	return err
}

// Save stores a checkpoint, unless the newest is up to date. Cancelling does not stop it.
func (k *Keeper) Save(ctx context.Context) error {
	now := k.now()
	if k.store == nil || k.saved == now {
		return nil
	}
	if err := k.store.Save(context.WithoutCancel(ctx), now.tick, now.actions, k.World.Encode); err != nil {
		return err
	}
	k.saved = now
	k.tellStored(now.tick)
	return nil
}

func (k *Keeper) tellStored(tick int) {
	if k.options.Stored != nil {
		k.options.Stored(tick)
	}
}
