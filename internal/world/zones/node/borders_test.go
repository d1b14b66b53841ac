package node

import (
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/natsx/brokertest"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

func TestLostBorderIsResentAndStaleOnesAreIgnored(t *testing.T) {
	ctx := t.Context()
	endpoint, err := rpc.Open(ctx, brokertest.Start(t), "test")
	if err != nil {
		t.Fatal(err)
	}
	startZone := func(epoch, zone int) *borderExchange {
		b, err := newBorderExchange(ctx, endpoint, zones.Assignment{Epoch: epoch, Zone: zone})
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	// A neighbour sends its border to zone 0 at once, and again on request.
	startNeighbour := func(epoch, tick int, data string) {
		startZone(epoch, 1).sendAll(tick, map[int][]byte{0: []byte(data)})
	}

	const epoch, tick = 2, 7
	const want = "sent before zone 0 was listening"
	startNeighbour(epoch, tick, want)
	zone0 := startZone(epoch, 0)
	startNeighbour(epoch-1, tick, "from an older epoch")
	startNeighbour(epoch, tick-1, "from an older tick")

	got, err := zone0.exchange(ctx, tick, map[int][]byte{1: []byte("from zone 0")})
	if string(got[1]) != want {
		t.Errorf("got %q, with error %v", got[1], err)
	}
}
