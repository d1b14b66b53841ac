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

// A faster world is announced some ticks at a time.
const leastNewsGap = 10 * time.Millisecond

// A herald tells everyone how the world stands, even while the conductor waits for something.
type herald struct {
	office  *rpc.Office
	changed chan struct{}

	mu    sync.Mutex
	news  zones.News
	waits map[string]time.Time // since when, by what for
}

func newHerald(office *rpc.Office) *herald {
	h := &herald{office: office, changed: make(chan struct{}, 1), waits: map[string]time.Time{}}
	h.news.Version, h.news.Trouble = office.Version, dealing
	return h
}

const dealing = "the zones are being dealt"

func (h *herald) run(ctx context.Context) {
	for ctx.Err() == nil {
		zones.Announce.Send(h.office, zones.Everyone, h.latest())
		time.Sleep(leastNewsGap)
		select {
		case <-ctx.Done():
		case <-h.changed:
		case <-time.After(zones.Pulse):
		}
	}
}

func (h *herald) latest() zones.News {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.news.Serial++
	news := h.news
	var slow []string
	for what, since := range h.waits {
		if time.Since(since) > zones.Silence {
			slow = append(slow, what)
		}
	}
	if slices.Sort(slow); slow != nil {
		news.Trouble = "waiting for " + strings.Join(slow[:min(len(slow), 3)], ", ")
	}
	return news
}

func (h *herald) update(change func(*zones.News)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	before := h.news
	if change(&h.news); h.news != before {
		select {
		case h.changed <- struct{}{}:
		default:
		}
	}
}

func (h *herald) begin(epoch int) { h.update(func(n *zones.News) { n.Epoch = epoch }) }

func (h *herald) show(status live.Status) {
	h.update(func(n *zones.News) { n.Status, n.Ready, n.Hopeless = status, true, false })
}

func (h *herald) fail(err error) {
	h.update(func(n *zones.News) { n.Trouble, n.Ready, n.Hopeless = err.Error(), false, fault.Is(err) })
}

// await makes a call, which becomes the news if it takes long.
func (h *herald) await(what string, call func() error) error {
	h.mu.Lock()
	h.waits[what] = time.Now()
	h.mu.Unlock()
	defer func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.waits, what)
	}()
	return call()
}

const theDatabase = "the database"
