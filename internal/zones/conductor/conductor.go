// Package conductor is the one node's work that holds a world together. For as long as it has the conductor's
// lease, it runs one term after another. A term has one epoch and one deal, and any failure ends it.
package conductor

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/cluster/lease"
	"github.com/ludoprobe/ludoprobe/internal/zones"
)

type conductor struct {
	zones.Site
	leases *lease.Table[zones.Card]
	held   *lease.Lease[zones.Card]
	log    *slog.Logger

	herald   *herald
	jobs     chan func(*term)
	attended atomic.Pointer[time.Time] // by a gateway, last
}

// Run conducts until the context ends.
func Run(ctx context.Context, site zones.Site, leases *lease.Table[zones.Card], held *lease.Lease[zones.Card], log *slog.Logger) {
	c := &conductor{Site: site, leases: leases, held: held, log: log, herald: newHerald(site.Office), jobs: make(chan func(*term))}
	c.attended.Store(&time.Time{})
	var announcing sync.WaitGroup
	defer announcing.Wait()
	announcing.Go(func() { c.herald.run(ctx) })
	log.Info("conducting")
	if err := c.openDesk(ctx); err != nil {
		return // the link is closed, so the lease is about to end
	}
	for last := ""; ; {
		err := c.runTerm(ctx)
		if ctx.Err() != nil {
			return
		}
		c.herald.fail(err)
		var change changeOfNodes
		if errors.As(err, &change) {
			log.Info("dealing again", "because", err)
			continue
		}
		if err.Error() != last {
			log.Warn("the world stands still", "because", err)
		}
		last = err.Error()
		select {
		case <-ctx.Done():
			return
		case <-time.After(leases.Beat() / 2):
		}
	}
}
