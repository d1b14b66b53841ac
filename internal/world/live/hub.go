package live

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

const (
	// A faster world is shown some ticks at a time.
	leastFrameGap = 30 * time.Millisecond
	// Viewers hear something this often, so that they can tell a still world from a lost connection.
	pulseGap = 4 * time.Second
	// A picture that failed is asked for again after this.
	retryWait = 500 * time.Millisecond
)

// ErrCrowded says that a hub has all the viewers that it takes.
var ErrCrowded = errors.New("too many are watching the world; try again later")

// A Hub shows a world to its viewers. It never waits for one of them, and the world never waits for it.
type Hub struct {
	world       World
	mostViewers int
	latest      atomic.Pointer[frame]
	lacking     signal // a viewer wants tiles that the latest frame may not have
	sent        atomic.Int64

	mu      sync.Mutex
	viewers int
	wanted  map[tilecodec.Tile]int // by how many
}

// NewHub returns a hub that shows a world until the context ends.
func NewHub(ctx context.Context, world World, mostViewers int) *Hub {
	h := &Hub{world: world, mostViewers: mostViewers, lacking: newSignal(), wanted: map[tilecodec.Tile]int{}}
	h.latest.Store((&frame{step: &step{}}).follow(world.Status(), nil, true))
	go h.run(ctx)
	return h
}

// Viewers returns how many there are now.
func (h *Hub) Viewers() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.viewers
}

// Sent returns the bytes of all messages so far.
func (h *Hub) Sent() int64 { return h.sent.Load() }

func (h *Hub) run(ctx context.Context) {
	pulse := time.NewTicker(pulseGap)
	defer pulse.Stop()
	var retry <-chan time.Time
	for {
		pulsing := false
		select {
		case <-ctx.Done():
			return
		case <-h.world.Changed():
		case <-retry:
		case <-pulse.C:
			pulsing = true
		case <-h.lacking:
			if !h.lacks() {
				continue
			}
		}
		rested := time.After(leastFrameGap)
		if retry = nil; !h.show(ctx, pulsing) {
			retry = time.After(retryWait)
		}
		if !h.latest.Load().quiet {
			pulse.Reset(pulseGap)
		}
		select {
		case <-ctx.Done():
		case <-rested:
		}
	}
}

func (h *Hub) lacks() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	shown := h.latest.Load().tiles
	for tile := range h.wanted {
		if shown[tile] == nil {
			return true
		}
	}
	return false
}

// show makes the next frame. If the world gives no picture, that has the old one, and says why.
func (h *Hub) show(ctx context.Context, pulse bool) (fresh bool) {
	h.mu.Lock()
	tiles := slices.Collect(maps.Keys(h.wanted))
	h.mu.Unlock()

	ctx, cancel := context.WithTimeoutCause(ctx, pulseGap, errors.New("the world is slow to answer"))
	defer cancel()
	old, status := h.latest.Load(), h.world.Status()
	picture, err := h.world.Picture(ctx, tiles)
	if err != nil {
		picture = Picture{old.status.Moment, old.cells()}
		status.Trouble = cmp.Or(h.world.Status().Trouble, cmp.Or(context.Cause(ctx), err).Error())
	}
	status.Moment = picture.Moment
	h.latest.Store(old.follow(status, picture.Tiles, pulse))
	close(old.outdated)
	return err == nil
}

// move changes what one viewer wants.
func (h *Hub) move(from, to tilecodec.Span) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for tile := range to.Tiles() {
		h.wanted[tile]++
	}
	for tile := range from.Tiles() {
		if h.wanted[tile]--; h.wanted[tile] == 0 {
			delete(h.wanted, tile)
		}
	}
	h.lacking.raise()
}
