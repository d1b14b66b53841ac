package conductor

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/cluster/post"
	"github.com/ludoprobe/ludoprobe/internal/live"
	"github.com/ludoprobe/ludoprobe/internal/live/wire"
	"github.com/ludoprobe/ludoprobe/internal/zones"
)

// openDesk takes requests from commands and gateways until the context ends.
func (c *conductor) openDesk(ctx context.Context) error {
	return errors.Join(
		zones.Attend.Listen(ctx, c.Office, zones.Conductor, func(zones.None) { c.attended.Store(new(time.Now())) }),
		serve(ctx, c, zones.Picture, (*term).picture),
		serve(ctx, c, zones.Find, (*term).find),
		serve(ctx, c, zones.Survey, (*term).survey),
		serve(ctx, c, zones.History, (*term).history),
		serve(ctx, c, zones.Commonest, (*term).commonest),
		serve(ctx, c, zones.Advance, (*term).advance),
		serve(ctx, c, zones.Act, once((*term).act)),
		serve(ctx, c, zones.SetPace, once((*term).setPace)),
		serve(ctx, c, zones.Step, once((*term).stepOnce)),
	)
}

// serve has each request done between two ticks. If the term ends meanwhile, the next one does it again.
func serve[Q, A any](ctx context.Context, c *conductor, route post.Route[Q, zones.Answer[A]], do func(*term, Q) (A, error)) error {
	return route.Serve(ctx, c.Office, zones.Conductor, func(ctx context.Context, question Q) (answer zones.Answer[A], err error) {
		settled := make(chan bool)
		job := func(t *term) {
			answer.Value, err = do(t, question)
			sound := t.ctx.Err() == nil
			if sound {
				t.announce()
				answer.News = t.herald.latest()
			}
			settled <- sound
		}
		for giveUp := time.After(zones.Patience); ; {
			select {
			case <-ctx.Done():
				return answer, ctx.Err()
			case <-giveUp:
				return answer, errors.New("the world has stood still for a minute: " + c.herald.latest().Trouble)
			case c.jobs <- job:
				if <-settled {
					return answer, err
				}
			}
		}
	})
}

func once[T any](do func(*term, zones.Once[T]) error) func(*term, zones.Once[T]) (live.Moment, error) {
	return func(t *term, request zones.Once[T]) (live.Moment, error) {
		if at, done := t.notes.find(request.Receipt); done {
			return at, nil
		}
		err := do(t, request)
		return t.now(), err
	}
}

// picture asks each zone for the tiles that it has a part of.
func (t *term) picture(tiles []wire.Tile) ([]zones.Painted, error) {
	plan := t.ledger.Plan()
	painted, err := callAll(t, func(ctx context.Context, zone int) ([]zones.Painted, error) {
		var own []wire.Tile
		for _, tile := range tiles {
			if top, bottom := plan.Maps[tile.Map].Band(zone, len(t.nodes)); tile.Row*wire.Side < bottom && top < (tile.Row+1)*wire.Side {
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
