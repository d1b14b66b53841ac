// Package client reaches a world that runs on nodes: [Keeper] for a command, and [Gateway] for a server.
package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/runner"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A client follows the conductor's news, and puts requests to it.
type client struct {
	zones.Site
	changed chan struct{}

	mu      sync.Mutex
	latest  zones.News
	heard   time.Time
	ready   live.Status // from the latest news that had one
	refusal error       // by the latest news
}

// follow listens until the context ends.
func follow(ctx context.Context, site zones.Site, stored live.Moment) (*client, error) {
	c := &client{Site: site, changed: make(chan struct{}, 1), heard: time.Now()}
	c.latest.Trouble, c.ready = "looking for the nodes", live.Status{Moment: stored, Pace: live.Pace{Rate: live.DefaultRate}}
	return c, zones.Announce.Listen(ctx, site.Office, zones.Everyone, func(news zones.News) { c.hear(news) })
}

// hear takes in news, and reports whether it is from an epoch that has not been replaced.
func (c *client) hear(news zones.News) (current bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if news.Epoch == 0 { // a new conductor has claimed none yet
		news.Epoch, news.Serial = c.latest.Epoch, c.latest.Serial
	}
	if news.Epoch < c.latest.Epoch || news.Epoch == c.latest.Epoch && news.Serial < c.latest.Serial {
		return news.Epoch == c.latest.Epoch
	}
	before := c.status()
	c.latest, c.heard, c.refusal = news, time.Now(), rpc.CheckVersion(c.Office.Version, news.Version)
	if news.Hopeless {
		c.refusal = cmp.Or(c.refusal, fault.Newf("%s", news.Trouble))
	}
	if news.Ready {
		c.ready = news.Status
	}
	if c.status() != before {
		c.signal()
	}
	return true
}

func (c *client) signal() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// standing returns the status, and the reason if waiting is of no use.
func (c *client) standing() (live.Status, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.heard) > zones.Silence {
		c.refusal = nil
	}
	return c.status(), c.refusal
}

func (c *client) status() live.Status {
	status := c.ready
	switch status.Trouble = c.latest.Trouble; {
	case time.Since(c.heard) <= zones.Silence:
		if c.refusal != nil {
			status.Trouble = c.refusal.Error()
		}
	case !c.Link.IsConnected():
		status.Trouble = "the broker is away"
	default:
		status.Trouble = `no node is running this world; start one with "ludoprobe node", and the same --nats and --db`
	}
	return status
}

// An unanswered request may have reached the conductor all the same.
type unanswered struct{ trouble string }

func (u unanswered) Error() string { return u.trouble }

// ask waits for the answer of a conductor that has not been replaced, or says why none came.
func ask[Q, A any](ctx context.Context, c *client, route rpc.Route[Q, zones.Answer[A]], question Q) (zones.Answer[A], error) {
	for {
		answer, err := route.Call(ctx, c.Office, zones.Conductor, question)
		if errors.Is(err, context.DeadlineExceeded) {
			status, _ := c.standing()
			return answer, unanswered{cmp.Or(status.Trouble, "the nodes did not answer in time")}
		}
		if err != nil || c.hear(answer.News) {
			return answer, err
		}
	}
}

func once[T any](what T) zones.Once[T] { return zones.Once[T]{Receipt: rand.Text(), What: what} }

// found stores a new world for the nodes to find, unless there is one. It returns the newest checkpoint.
func found(ctx context.Context, db *store.Store, address string, plan func() (nature.Plan, error)) (store.Checkpoint, error) {
	for {
		kept, err := db.Checkpoints(ctx)
		if len(kept) > 0 {
			return kept[0], err
		} else if err != nil {
			return store.Checkpoint{}, err
		}
		k, err := runner.Open(ctx, runner.Options{Address: address}, plan)
		if err == nil {
			k.Close()
		} else if !errors.Is(err, store.ErrInUse) && !errors.Is(err, store.ErrOnNodes) { // or another is doing the same
			return store.Checkpoint{}, err
		}
	}
}
