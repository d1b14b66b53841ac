package node

import (
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/natsx/brokertest"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

func TestALostBorderIsAskedForAndAStaleOneIsNotTaken(t *testing.T) {
	ctx := t.Context()
	office, err := rpc.Open(ctx, brokertest.Start(t), "test")
	if err != nil {
		t.Fatal(err)
	}
	// Each sends a border at once, and answers when it is asked again.
	start := func(epoch, zone, tick int, border string) *borders {
		b, err := newBorders(ctx, office, zones.Deal{Epoch: epoch, Zone: zone})
		if err != nil {
			t.Fatal(err)
		}
		b.mu.Lock()
		b.tick, b.own = tick, map[int][]byte{0: []byte(border)}
		b.mu.Unlock()
		b.send(lack{0, tick})
		return b
	}
	start(2, 1, 7, "sent before anyone listened")
	north := start(2, 0, 0, "")
	start(1, 1, 7, "of an older epoch")
	start(2, 1, 6, "of an older tick")
	got, err := north.swap(ctx, 7, map[int][]byte{1: []byte("own")})
	if string(got[1]) != "sent before anyone listened" {
		t.Errorf("got %q, with error %v", got[1], err)
	}
}
