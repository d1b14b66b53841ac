package node

import (
	"context"
	"encoding/binary"
	"errors"
	"sync"

	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A borderExchange sends a zone's border rows to its neighbours before each tick, and receives theirs.
// No zone starts a tick until all have finished the previous one, so it keeps only each neighbour's latest border.
//
// A border message is the sender's zone and the tick, as varints, followed by the data. The subject has the epoch.
type borderExchange struct {
	endpoint    *rpc.Endpoint
	epoch, zone int
	arrived     chan struct{}

	mu       sync.Mutex
	tick     int
	outgoing map[int][]byte // this tick's borders, by destination zone
	incoming map[int]border // by source zone
}

type border struct {
	tick int
	data []byte
}

// resendBorder asks a neighbour to send a border again. NATS may lose a message.
const resendBorder rpc.Event[resendRequest] = "again"

// A resendRequest names the zone that is missing a border, and the tick that it needs it for.
type resendRequest struct{ Zone, Tick int }

// newBorderExchange listens for borders and resend requests until the context ends.
func newBorderExchange(ctx context.Context, endpoint *rpc.Endpoint, a zones.Assignment) (*borderExchange, error) {
	b := &borderExchange{
		endpoint: endpoint,
		epoch:    a.Epoch,
		zone:     a.Zone,
		arrived:  make(chan struct{}, 1),
		incoming: map[int]border{},
	}
	resend := func(request resendRequest) { b.send(request.Zone, request.Tick) }
	err := errors.Join(
		endpoint.Subscribe(ctx, b.borderSubject(b.zone), b.receive),
		resendBorder.Subscribe(ctx, endpoint, zones.ZoneAddress(b.epoch, b.zone), resend),
	)
	return b, err
}

// borderSubject returns the subject on which a zone receives borders.
func (b *borderExchange) borderSubject(zone int) string {
	return zones.ZoneAddress(b.epoch, zone) + ".border"
}

// exchange sends this tick's borders, and waits for the neighbours' borders. Both maps are by the neighbour's zone.
func (b *borderExchange) exchange(ctx context.Context, tick int, outgoing map[int][]byte) (map[int][]byte, error) {
	b.sendAll(tick, outgoing)
	incoming := map[int][]byte{}
	for neighbour := range outgoing {
		data, err := b.waitFor(ctx, neighbour, tick)
		if err != nil {
			return nil, err
		}
		incoming[neighbour] = data
	}
	return incoming, nil
}

// sendAll sends this tick's borders, and keeps them in case a neighbour asks for one again.
func (b *borderExchange) sendAll(tick int, outgoing map[int][]byte) {
	b.mu.Lock()
	b.tick = tick
	b.outgoing = outgoing
	b.mu.Unlock()
	for neighbour := range outgoing {
		b.send(neighbour, tick)
	}
}

// send sends one border. It does nothing unless this zone is at the given tick.
func (b *borderExchange) send(neighbour, tick int) {
	b.mu.Lock()
	currentTick := b.tick
	data := b.outgoing[neighbour]
	b.mu.Unlock()
	if tick != currentTick || data == nil {
		return
	}
	message := binary.AppendUvarint(nil, uint64(b.zone))
	message = binary.AppendUvarint(message, uint64(tick))
	b.endpoint.Publish(b.borderSubject(neighbour), append(message, data...))
}

// waitFor returns a neighbour's border for a tick. If that is slow to arrive, it asks for it again.
func (b *borderExchange) waitFor(ctx context.Context, neighbour, tick int) ([]byte, error) {
	requestResend := func() {
		resendBorder.Publish(b.endpoint, zones.ZoneAddress(b.epoch, neighbour), resendRequest{Zone: b.zone, Tick: tick})
	}
	for {
		b.mu.Lock()
		latest := b.incoming[neighbour]
		b.mu.Unlock()
		if latest.tick == tick && latest.data != nil {
			return latest.data, nil
		}
		if _, err := rpc.Retry(ctx, b.arrived, requestResend); err != nil {
			return nil, err
		}
	}
}

// receive records a border, unless it is malformed or older than the last one from its zone.
func (b *borderExchange) receive(message []byte) {
	zone, zoneSize := binary.Uvarint(message)
	if zoneSize <= 0 {
		return
	}
	tick, tickSize := binary.Uvarint(message[zoneSize:])
	if tickSize <= 0 {
		return
	}
	received := border{tick: int(tick), data: message[zoneSize+tickSize:]}

	b.mu.Lock()
	defer b.mu.Unlock()
	if received.tick >= b.incoming[int(zone)].tick {
		b.incoming[int(zone)] = received
	}
	select {
	case b.arrived <- struct{}{}:
	default:
	}
}
