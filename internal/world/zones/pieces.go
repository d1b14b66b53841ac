package zones

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/store"
)

// ErrOutdated says that a checkpoint has made way for newer ones.
var ErrOutdated = errors.New("the checkpoint is no longer kept")

// Pieces returns a reader of the checkpoint with a number.
func Pieces(ctx context.Context, db *store.Store, number int) (nature.Pieces, error) {
	c, err := checkpoint(ctx, db, number)
	return func(piece int) ([]byte, error) {
		data, err := db.Pieces(ctx, c)(piece)
		if !errors.Is(err, store.ErrDamaged) {
			return data, err
		}
		if _, err := checkpoint(ctx, db, number); err != nil {
			return nil, err // it went while it was read
		}
		return nil, fault.Newf(`%v; stop the nodes, and run "nature run --recover" without --nats`, err)
	}, err
}

func checkpoint(ctx context.Context, db *store.Store, number int) (store.Checkpoint, error) {
	kept, err := db.Checkpoints(ctx)
	if i := slices.IndexFunc(kept, func(c store.Checkpoint) bool { return c.Number == number }); i >= 0 {
		return kept[i], err
	}
	return store.Checkpoint{}, cmp.Or(err, ErrOutdated)
}
