package node

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
	"github.com/ludoprobe/ludoprobe/internal/world/zones"
)

// A hand is a node's zone in one epoch.
type hand struct {
	node *node
	deal zones.Deal
	ctx  context.Context // ends with the next deal
	drop context.CancelFunc

	// For the roll, which must not wait for a tick.
	tick  atomic.Int64
	bands atomic.Pointer[[]zones.Band]

	mu      sync.Mutex
	zone    *nature.Zone
	borders *borders
	turn    int
}

func (h *hand) open() error {
	pieces, err := zones.Pieces(h.ctx, h.node.Store, h.deal.Checkpoint)
	if err == nil {
		h.zone, err = nature.OpenZone(pieces, h.deal.Zone, h.deal.Zones)
	}
	if err == nil {
		h.borders, err = newBorders(h.ctx, h.node.Office, h.deal)
	}
	if err != nil {
		return err
	}
	bands := []zones.Band{}
	for _, m := range h.zone.Maps() {
		if area := h.area(m); !area.Empty() {
			bands = append(bands, zones.Band{Map: m.Plan().Name, First: area.Min.Y, Last: area.Max.Y - 1})
		}
	}
	h.tick.Store(int64(h.zone.Tick()))
	h.bands.Store(&bands)
	return errors.Join(
		serve(h, zones.Obey, h.obey), serve(h, zones.SaveZone, h.save),
		serve(h, zones.PaintZone, h.paint), serve(h, zones.FindIn, h.find), serve(h, zones.CountIn, h.count),
	)
}

func serve[Q, A any](h *hand, route rpc.Route[Q, A], answer func(Q) (A, error)) error {
	return route.Serve(h.ctx, h.node.Office, zones.ZoneAddress(h.deal.Epoch, h.deal.Zone), func(_ context.Context, question Q) (A, error) {
		h.mu.Lock()
		defer h.mu.Unlock()
		return answer(question)
	})
}

func (h *hand) area(m *nature.Map) image.Rectangle {
	top, bottom := m.Plan().Band(h.deal.Zone, h.deal.Zones)
	return image.Rect(0, top, m.Plan().Width, bottom)
}

func (h *hand) obey(order zones.Order) ([]byte, error) {
	if order.Turn != h.turn+1 {
		return nil, fmt.Errorf("order %d came after order %d", order.Turn, h.turn)
	}
	h.turn++
	report, err := h.zone.Obey(order.Text, func(own map[int][]byte) (map[int][]byte, error) {
		return h.borders.swap(h.ctx, h.zone.Tick(), own)
	}, h.node.Workers)
	tick := int64(h.zone.Tick())
	h.tick.Store(tick)
	h.node.reached.Store(max(tick, h.node.reached.Load()))
	return report, err
}

func (h *hand) save(c store.Checkpoint) (zones.None, error) {
	var piece bytes.Buffer
	if err := h.zone.Encode(&piece); err != nil {
		return zones.None{}, err
	}
	return zones.None{}, store.Epoch{Store: h.node.Store, Number: h.deal.Epoch}.SavePiece(h.ctx, c, h.deal.Zone+1, piece.Bytes())
}

func (h *hand) paint(tiles []tilecodec.Tile) (painted []zones.Painted, _ error) {
	picture := live.Blank(tiles)
	for i, m := range h.zone.Maps() {
		live.Paint(picture, i, m, h.area(m))
	}
	for tile, cells := range picture {
		painted = append(painted, zones.Painted{Tile: tile, Cells: tilecodec.Whole(cells)})
	}
	return painted, nil
}

func (h *hand) find(search live.Search) ([]zones.Bug, error) {
	m := h.zone.Maps()[search.Map]
	bug, found := search.Nearest(m.Plan(), m.Bugs())
	if !found {
		return nil, nil
	}
	genes, err := zones.EncodeGenome(bug.Genome)
	return []zones.Bug{{Bug: bug, Genome: genes}}, err
}

func (h *hand) count(zones.None) (byMap [][]live.Clan, _ error) {
	for _, m := range h.zone.Maps() {
		clans := live.Clans{}
		clans.Count(m.Bugs())
		byMap = append(byMap, slices.Collect(maps.Values(clans)))
	}
	return byMap, nil
}
