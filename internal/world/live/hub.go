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
	// minFrameInterval limits the frame rate. In a faster world, each frame covers several ticks.
	minFrameInterval = 30 * time.Millisecond
	// heartbeatInterval is the longest time without a message.
	// It lets a client tell a paused world from a lost connection.
	heartbeatInterval = 4 * time.Second
	// snapshotRetryDelay is the wait before a failed snapshot is requested again.
	snapshotRetryDelay = 500 * time.Millisecond
)

// ErrTooManyViewers is returned when a hub already has its maximum number of viewers.
var ErrTooManyViewers = errors.New("too many people are watching the world; try again later")

var errSnapshotTimeout = errors.New("the world is slow to answer")

// A Hub streams a world to its viewers. One goroutine turns snapshots into frames, and each viewer reads the latest
// frame when it is ready. So a slow viewer never delays the hub, and the world does not wait for the hub to keep up.
type Hub struct {
	world       World
	maxViewers  int
	latest      atomic.Pointer[frame]
	viewChanged signal // a viewer may now need tiles that the latest frame does not have
	sentBytes   atomic.Int64

	mu      sync.Mutex
	viewers int
	watched map[tilecodec.Tile]int // the number of viewers of each tile
}

// NewHub starts a hub, which runs until the context ends.
func NewHub(ctx context.Context, world World, maxViewers int) *Hub {
	h := &Hub{
		world:       world,
		maxViewers:  maxViewers,
		viewChanged: newSignal(),
		watched:     map[tilecodec.Tile]int{},
	}
	empty := &frame{delta: &delta{}}
	h.latest.Store(empty.next(world.Status(), nil, true))
	go h.run(ctx)
	return h
}

// Viewers returns the current number of viewers.
func (h *Hub) Viewers() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.viewers
}

// Sent returns the total size of the messages sent so far, in bytes.
func (h *Hub) Sent() int64 { return h.sentBytes.Load() }

// run publishes a frame when the world changes, when a viewer needs new tiles, and when a heartbeat is due.
func (h *Hub) run(ctx context.Context) {
	heartbeat := time.NewTicker(heartbeatInterval)
	defer heartbeat.Stop()
	var retry <-chan time.Time
	for {
		isHeartbeat := false
		select {
		case <-ctx.Done():
			return
		case <-h.world.Changed():
		case <-retry:
		case <-heartbeat.C:
			isHeartbeat = true
		case <-h.viewChanged:
			if !h.missesWatchedTiles() {
				continue
			}
		}

		throttle := time.After(minFrameInterval)
		retry = nil
		if !h.publishFrame(ctx, isHeartbeat) {
			retry = time.After(snapshotRetryDelay)
		}
		if !h.latest.Load().skippable {
			heartbeat.Reset(heartbeatInterval)
		}
		select {
		case <-ctx.Done():
		case <-throttle:
		}
	}
}

// missesWatchedTiles reports whether any watched tile is missing from the latest frame.
func (h *Hub) missesWatchedTiles() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	published := h.latest.Load().tiles
	for tile := range h.watched {
		if published[tile] == nil {
			return true
		}
	}
	return false
}

// publishFrame makes the next frame, and reports whether it is from a new snapshot.
// If the snapshot fails, the frame repeats the old tiles and its status gives the reason.
func (h *Hub) publishFrame(ctx context.Context, heartbeat bool) (ok bool) {
	h.mu.Lock()
	tiles := slices.Collect(maps.Keys(h.watched))
	h.mu.Unlock()

	ctx, cancel := context.WithTimeoutCause(ctx, heartbeatInterval, errSnapshotTimeout)
	defer cancel()
	old := h.latest.Load()
	status := h.world.Status()
	snapshot, err := h.world.Snapshot(ctx, tiles)
	if err != nil {
		snapshot = Snapshot{Moment: old.status.Moment, Tiles: old.cells()}
		cause := cmp.Or(context.Cause(ctx), err)
		status.Trouble = cmp.Or(h.world.Status().Trouble, cause.Error())
	}
	status.Moment = snapshot.Moment
	h.latest.Store(old.next(status, snapshot.Tiles, heartbeat))
	close(old.superseded)
	return err == nil
}

// moveView updates the watched tiles when one viewer changes its span.
func (h *Hub) moveView(from, to tilecodec.Span) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for tile := range to.Tiles() {
		h.watched[tile]++
	}
	for tile := range from.Tiles() {
		h.watched[tile]--
		if h.watched[tile] == 0 {
			delete(h.watched, tile)
		}
	}
	h.viewChanged.notify()
}
