package coordinator

import (
	"context"
	"errors"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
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
func serve[Q, A any](ctx context.Context, c *conductor, route rpc.Route[Q, zones.Answer[A]], do func(*term, Q) (A, error)) error {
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
