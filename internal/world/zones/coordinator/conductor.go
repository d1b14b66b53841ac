// Package coordinator is the one node's work that holds a world together. For as long as it has the conductor's
// lease, it runs one term after another. A term has one epoch and one deal, and any failure ends it.
package coordinator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/natsx/lease"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

type conductor struct {
	zones.Site
	leases *lease.Table[zones.Card]
	held   *lease.Lease[zones.Card]
	log    *slog.Logger

	herald   *herald
	jobs     chan func(*term)
	attended atomic.Pointer[time.Time] // by a gateway, last
	warned   string                    // of this, since the world was last ready
}

// ErrReplaced says that the database was emptied or overwritten, so the site is that of a world that is gone.
var ErrReplaced = errors.New("the database now holds another world")

// Run conducts until the context ends, or fails with ErrReplaced.
func Run(ctx context.Context, site zones.Site, leases *lease.Table[zones.Card], held *lease.Lease[zones.Card], log *slog.Logger) error {
	c := &conductor{Site: site, leases: leases, held: held, log: log, herald: newHerald(site.Office), jobs: make(chan func(*term))}
	c.attended.Store(&time.Time{})
	var announcing sync.WaitGroup
	defer announcing.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	announcing.Go(func() { c.herald.run(ctx) })
	log.Info("conducting")
	if err := c.openDesk(ctx); err != nil {
		return err
	}
	for ctx.Err() == nil {
		switch err := c.runTerm(ctx); {
		case errors.Is(err, ErrReplaced):
			return err
		case ctx.Err() == nil:
			c.recess(ctx, err)
		}
	}
	return nil
}

// recess tells why a term ended, and rests after a failure.
func (c *conductor) recess(ctx context.Context, reason error) {
	if errors.Is(reason, store.ErrFenced) {
		reason = fmt.Errorf("%w; if that recurs, some nodes of this database are on another broker", reason)
	}
	c.herald.fail(reason)
	if _, changed := errors.AsType[changeOfNodes](reason); changed {
		c.log.Info("dealing again", "because", reason)
		return
	}
	if reason.Error() != c.warned {
		c.warned = reason.Error()
		c.log.Warn("the world stands still", "because", reason)
	}
	select {
	case <-ctx.Done():
	case <-time.After(c.leases.Beat() / 2):
	}
}
