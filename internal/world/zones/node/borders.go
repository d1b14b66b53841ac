package node

import (
	"context"
	"encoding/binary"
	"errors"
	"sync"

	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// borders are what a zone swaps with its neighbours. No zone starts a tick before all have ended the last,
// so only the latest from each is kept.
//
// A border is sent as its zone and tick, in varints, and then its bytes. The epoch is in the address.
type borders struct {
	office      *rpc.Office
	epoch, zone int
	arrival     chan struct{}

	mu   sync.Mutex
	tick int
	own  map[int][]byte // of that tick, by the neighbour that each is for
	got  map[int]border // by the neighbour that each is from
}

type border struct {
	tick int
	data []byte
}

// askAgain is for a border that has not come.
const askAgain rpc.Notice[lack] = "again"

type lack struct{ Zone, Tick int }

func newBorders(ctx context.Context, office *rpc.Office, deal zones.Deal) (*borders, error) {
	b := &borders{office: office, epoch: deal.Epoch, zone: deal.Zone, arrival: make(chan struct{}, 1), got: map[int]border{}}
	address := zones.ZoneAddress(b.epoch, b.zone)
	return b, errors.Join(office.Listen(ctx, address+".border", b.receive), askAgain.Listen(ctx, office, address, b.send))
}

func (b *borders) swap(ctx context.Context, tick int, own map[int][]byte) (map[int][]byte, error) {
	b.mu.Lock()
	b.tick, b.own = tick, own
	b.mu.Unlock()
	for neighbour := range own {
		b.send(lack{neighbour, tick})
	}
	theirs := map[int][]byte{}
	for neighbour := range own {
		for theirs[neighbour] = b.from(neighbour); theirs[neighbour] == nil; theirs[neighbour] = b.from(neighbour) {
			ask := func() { askAgain.Send(b.office, zones.ZoneAddress(b.epoch, neighbour), lack{b.zone, tick}) }
			if _, err := rpc.Insist(ctx, b.arrival, ask); err != nil {
				return nil, err
			}
		}
	}
	return theirs, nil
}

// from returns a neighbour's border of this tick, if it has come.
func (b *borders) from(neighbour int) []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	if got := b.got[neighbour]; got.tick == b.tick {
		return got.data
	}
	return nil
}

// send does nothing if this zone has yet to start the tick.
func (b *borders) send(to lack) {
	b.mu.Lock()
	tick, data := b.tick, b.own[to.Zone]
	b.mu.Unlock()
	if tick == to.Tick && data != nil {
		tag := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(b.zone)), uint64(tick))
		b.office.Send(zones.ZoneAddress(b.epoch, to.Zone)+".border", append(tag, data...))
	}
}

func (b *borders) receive(message []byte) {
	zone, size := binary.Uvarint(message)
	tick, more := binary.Uvarint(message[max(size, 0):])
	b.mu.Lock()
	defer b.mu.Unlock()
	if min(size, more) > 0 && int(tick) >= b.got[int(zone)].tick {
		b.got[int(zone)] = border{int(tick), message[size+more:]}
	}
	select {
	case b.arrival <- struct{}{}:
	default:
	}
}
