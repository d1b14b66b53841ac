package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

// Open resumes the stored world. If there is none, it starts one from the plan that it then asks for.
func Open(ctx context.Context, options Options, plan func() (nature.Plan, error)) (*Keeper, error) {
	k := &Keeper{options: options, store: options.Store, saved: moment{tick: -1}}
	err := k.resume(ctx)
	if errors.Is(err, store.ErrNoWorld) {
		if plan == nil {
			err = fault.Newf(`%v; start one with "nature run"`, err)
		} else {
			err = k.start(ctx, plan)
		}
	}
	if err != nil {
		k.Close()
		return nil, err
	}
	return k, nil
}

// start makes no database for a plan that is refused.
func (k *Keeper) start(ctx context.Context, ask func() (nature.Plan, error)) error {
	plan, err := ask()
	if err == nil {
		err = plan.Check()
	}
	if err == nil && k.store == nil && k.options.Address != "" {
		if k.store, err = store.Open(ctx, k.options.Address, true); err == nil {
			// Another process may have made a world since we looked.
			if err = k.load(ctx); !errors.Is(err, store.ErrNoWorld) {
				return err
			}
			err = nil
		}
	}
	if err == nil {
		k.World, err = nature.New(plan)
	}
	if err != nil {
		return err
	}
	return k.Save(ctx)
}

func (k *Keeper) resume(ctx context.Context) (err error) {
	if k.store != nil {
		return k.load(ctx)
	}
	if k.options.Address == "" {
		return store.ErrNoWorld
	}
	if k.store, err = store.Open(ctx, k.options.Address, false); err != nil {
		return err
	}
	return k.load(ctx)
}

func (k *Keeper) load(ctx context.Context) error {
	kept, err := k.store.Checkpoints(ctx)
	if err != nil {
		return err
	}
	if len(kept) == 0 {
		return fmt.Errorf("%s: %w", k.store.Name(), store.ErrNoWorld)
	}
	err = k.replay(ctx, kept[0])
	if errors.Is(err, store.ErrDamaged) {
		return k.fallBack(ctx, kept, err)
	}
	return err
}

// fallBack rebuilds the world from the checkpoint before a damaged one, if the user has asked for that.
func (k *Keeper) fallBack(ctx context.Context, kept []store.Checkpoint, damage error) error {
	switch {
	case len(kept) < 2:
		return fault.Newf("%v, and there is no other; nothing was changed, so restore a copy", damage)
	case k.options.Recovered == nil:
		return fault.Newf(`%v, and nothing was changed; "nature run --recover" goes on from that of tick %d, with every action since`, damage, kept[1].Tick)
	}
	err := k.replay(ctx, kept[1])
	if errors.Is(err, store.ErrDamaged) {
		return fault.Newf("%v too; nothing was changed, so restore a copy", err)
	}
	if err == nil {
		err = k.stepUntil(ctx, kept[0].Tick, nil)
	}
	if err == nil {
		err = k.store.Discard(ctx, kept[0])
	}
	if err == nil {
		k.options.Recovered(damage)
	}
	return err
}

// replay reads a checkpoint, and takes each later action again at its tick.
func (k *Keeper) replay(ctx context.Context, c store.Checkpoint) error {
	world, err := nature.Join(k.store.Pieces(ctx, c))
	if err != nil {
		return fault.In(k.store.Name(), err)
	}
	log, err := k.store.ActionsAfter(ctx, c)
	if err != nil {
		return err
	}
	k.tellStored(c.Tick)
	k.World = world
	k.saved = k.now()
	for _, entry := range log {
		if err := k.stepUntil(ctx, entry.Tick, nil); err != nil {
			return err
		}
		var action nature.Action
		if err = json.Unmarshal(entry.Data, &action); err == nil {
			err = k.World.Act(action, nil)
		}
		if err != nil {
			return fault.Atf(k.store.Name(), 0, "action %d of the log may be from a newer Ludoprobe, as it cannot be taken: %v", entry.Number, err)
		}
	}
	return nil
}
