package coordinator

import (
	"context"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// picture asks each zone for the tiles that it has a part of.
func (t *term) picture(tiles []tilecodec.Tile) ([]zones.Painted, error) {
	plan := t.ledger.Plan()
	painted, err := callAll(t, func(ctx context.Context, zone int) ([]zones.Painted, error) {
		var own []tilecodec.Tile
		for _, tile := range tiles {
			if top, bottom := plan.Maps[tile.Map].Band(zone, len(t.nodes)); tile.Row*tilecodec.Side < bottom && top < (tile.Row+1)*tilecodec.Side {
				own = append(own, tile)
			}
		}
		if own == nil {
			return nil, nil
		}
		return zones.PaintZone.Call(ctx, t.Office, zones.ZoneAddress(t.epoch.Number, zone), own)
	})
	return slices.Concat(painted...), err
}

func (t *term) find(search live.Search) ([]zones.Bug, error) {
	bugs, err := askAll(t, zones.FindIn, search)
	return slices.Concat(bugs...), err
}

func (t *term) survey(none zones.None) (counts zones.Counts, err error) {
	histories, err := t.ledger.Histories()
	if err != nil {
		return counts, err
	}
	for _, history := range histories {
		counts.Censuses = append(counts.Censuses, history[len(history)-1])
	}
	counts.Growth = t.ledger.Layout().History()
	counts.Clans, err = askAll(t, zones.CountIn, none)
	return counts, err
}

func (t *term) history(mapIndex int) ([]nature.Census, error) {
	histories, err := t.ledger.Histories()
	if err != nil {
		return nil, err
	}
	return histories[mapIndex], nil
}

func (t *term) commonest(mapIndex int) (portrait zones.Portrait, err error) {
	if portrait.Portrait, err = t.ledger.Commonest(mapIndex); err == nil {
		portrait.Genome, err = zones.EncodeGenome(portrait.Portrait.Genome)
	}
	return portrait, err
}
