package zones

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/natsx/rpc"
	"github.com/ludoprobe/ludoprobe/internal/store"
	"github.com/ludoprobe/ludoprobe/internal/world/live"
	"github.com/ludoprobe/ludoprobe/internal/world/tilecodec"
)

// A Card is what a node's lease says.
type Card struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Version string `json:"version"`
}

// The keys of leases.
const (
	NodeKey      = "node." // and its address
	ConductorKey = "conductor"
)

// None is an empty question or answer.
type None struct{}

// DealTo goes to a node's own address. It answers with the last tick that it played before, once it has its zone.
const DealTo rpc.Route[Deal, int] = "deal"

// A Deal gives a node a zone, in place of any other.
type Deal struct {
	Epoch, Zone, Zones int
	Checkpoint         int // its number
}

// ZoneAddress has the epoch in it, so that nothing that was said in one is heard in another.
func ZoneAddress(epoch, zone int) string { return fmt.Sprint("zone.", epoch, ".", zone) }

// What the conductor asks of a zone, one thing at a time.
const (
	Obey      rpc.Route[Order, []byte]               = "obey"
	SaveZone  rpc.Route[store.Checkpoint, None]      = "save"
	PaintZone rpc.Route[[]tilecodec.Tile, []Painted] = "paint"
	FindIn    rpc.Route[live.Search, []Bug]          = "find"  // one at most
	CountIn   rpc.Route[None, [][]live.Clan]         = "count" // by map
)

// An Order is for [nature.Zone.Obey].
type Order struct {
	Turn int // from 1
	Text []byte
}

// Painted is one zone's part of a tile, from [tilecodec.Whole].
type Painted struct {
	tilecodec.Tile
	Cells []byte
}

// A Bug has its genome encoded.
type Bug struct {
	nature.Bug
	Genome []byte
}
