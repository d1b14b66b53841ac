package coordinator

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

const (
	// minUpdateInterval limits the rate of broadcasts. In a faster world, each update covers several ticks.
	minUpdateInterval = 10 * time.Millisecond
	// maxListedWaits is the most slow calls that one status names.
	maxListedWaits = 3
)

// A statusPublisher broadcasts the world's status. It has its own goroutine, so the heartbeats continue
// while the coordinator is blocked, and can say what it is waiting for.
type statusPublisher struct {
	endpoint *rpc.Endpoint
	changed  chan struct{}

	mu      sync.Mutex
	current zones.StatusUpdate
	waits   map[string]time.Time // when each call in progress started, by the name of what it waits for
}

func newStatusPublisher(endpoint *rpc.Endpoint) *statusPublisher {
	return &statusPublisher{
		endpoint: endpoint,
		changed:  make(chan struct{}, 1),
		current: zones.StatusUpdate{
			Version: endpoint.Version,
			Status:  live.Status{Trouble: "the zones are being assigned"},
		},
		waits: map[string]time.Time{},
	}
}

// run broadcasts the status after each change and at each heartbeat, until the context ends.
func (p *statusPublisher) run(ctx context.Context) {
	for ctx.Err() == nil {
		zones.StatusChanged.Publish(p.endpoint, zones.BroadcastAddress, p.nextUpdate())
		time.Sleep(minUpdateInterval)
		select {
		case <-ctx.Done():
		case <-p.changed:
		case <-time.After(zones.HeartbeatInterval):
		}
	}
}

// nextUpdate returns the current status with a new sequence number.
func (p *statusPublisher) nextUpdate() zones.StatusUpdate {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.current.Sequence++
	update := p.current

	var slow []string
	for name, start := range p.waits {
		if time.Since(start) > zones.HeartbeatTimeout {
			slow = append(slow, name)
		}
	}
	if len(slow) > 0 {
		slices.Sort(slow)
		update.Trouble = "waiting for " + strings.Join(slow[:min(len(slow), maxListedWaits)], ", ")
	}
	return update
}

// modify changes the status, and triggers a broadcast if it is now different.
func (p *statusPublisher) modify(change func(*zones.StatusUpdate)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.current
	change(&p.current)
	if p.current == before {
		return
	}
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

func (p *statusPublisher) setEpoch(number int) {
	p.modify(func(u *zones.StatusUpdate) { u.Epoch = number })
}

func (p *statusPublisher) setReady(status live.Status) {
	p.modify(func(u *zones.StatusUpdate) {
		u.Status = status
		u.Ready = true
		u.Fatal = false
	})
}

func (p *statusPublisher) setNotReady(reason error) {
	p.modify(func(u *zones.StatusUpdate) {
		u.Trouble = reason.Error()
		u.Ready = false
		u.Fatal = fault.Is(reason)
	})
}

// waitFor calls f. If that is slow, the status says "waiting for" and the name until f returns.
func (p *statusPublisher) waitFor(name string, f func() error) error {
	p.mu.Lock()
	p.waits[name] = time.Now()
	p.mu.Unlock()
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.waits, name)
	}()
	return f()
}

func (p *statusPublisher) waitForDatabase(f func() error) error {
	return p.waitFor("the database", f)
}
