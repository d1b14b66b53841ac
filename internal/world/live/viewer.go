package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

const (
	// MaxView is the most cells that a view has across or down.
	MaxView = 1024
	// Patience is how long a viewer may leave its messages unread.
	Patience = 30 * time.Second

	requestsASecond, requestsAtOnce = 15, 30
)

// ErrStalled says that a viewer has stopped reading.
var ErrStalled = errors.New("the viewer has stopped reading")

// A Viewer is one client of a hub. One goroutine passes on its requests, and another its messages.
// Nothing is queued for it: each message is made when it can be sent.
type Viewer struct {
	hub      *Hub
	requests *rate.Limiter
	heard    signal

	mu   sync.Mutex
	want tilecodec.Span
	seen int
	left bool

	// What the client will have once it has read all that was sent.
	sent   int
	serial int
	span   tilecodec.Span
	status Status

	message []byte
}

// Join adds a viewer, which sees nothing until it asks for a view. It must Leave.
func (h *Hub) Join() (*Viewer, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.viewers >= h.mostViewers {
		return nil, ErrCrowded
	}
	h.viewers++
	return &Viewer{hub: h, requests: rate.NewLimiter(requestsASecond, requestsAtOnce), heard: newSignal()}, nil
}

// Leave gives up the viewer's place and tiles.
func (v *Viewer) Leave() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.hub.move(v.want, tilecodec.Span{})
	v.left = true

	v.hub.mu.Lock()
	defer v.hub.mu.Unlock()
	v.hub.viewers--
}

// Hear takes a [tilecodec.Request]. It holds up one that comes too soon after the others.
func (v *Viewer) Hear(ctx context.Context, data []byte) error {
	if err := v.requests.Wait(ctx); err != nil {
		return err
	}
	var request tilecodec.Request
	decoder := json.NewDecoder(bytes.NewReader(data))
	if decoder.DisallowUnknownFields(); decoder.Decode(&request) != nil {
		return fault.Newf(`a request is JSON, with "view" or "seen"`)
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	defer v.heard.raise()
	v.seen = max(v.seen, request.Seen)
	if request.View == nil || v.left {
		return nil
	}
	span, err := v.hub.cover(*request.View)
	if err == nil && span != v.want {
		v.hub.move(v.want, span)
		v.want = span
	}
	return err
}

func (h *Hub) cover(view tilecodec.View) (tilecodec.Span, error) {
	plan := h.world.Plan()
	i, err := MapIndex(plan, view.Map)
	if err != nil {
		return tilecodec.Span{}, err
	}
	if min(view.Width, view.Height) < 1 || max(view.Width, view.Height) > MaxView {
		return tilecodec.Span{}, fault.Newf("the view is %d × %d; each side must be from 1 to %d", view.Width, view.Height, MaxView)
	}
	return tilecodec.Cover(i, plan.Maps[i].Width, plan.Maps[i].Height, view.X, view.Y, view.Width, view.Height), nil
}

// Next waits for the viewer's next message, which is good until the next call.
func (v *Viewer) Next(ctx context.Context) ([]byte, error) {
	var stalled <-chan time.Time
	for {
		v.mu.Lock()
		want, unseen := v.want, v.sent-v.seen
		v.mu.Unlock()

		var outdated <-chan struct{}
		if unseen < tilecodec.Window {
			latest := v.hub.latest.Load()
			if v.compose(latest, want) {
				v.sent++
				v.hub.sent.Add(int64(len(v.message)))
				return v.message, nil
			}
			outdated, stalled = latest.outdated, nil
		} else if stalled == nil {
			stalled = time.After(Patience)
		}
		select {
		case <-outdated:
		case <-v.heard:
		case <-stalled:
			return nil, ErrStalled
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
