package zones

import (
	"fmt"

	"github.com/ludoprobe/ludoprobe/games/nature"
	"github.com/ludoprobe/ludoprobe/internal/cluster/post"
	"github.com/ludoprobe/ludoprobe/internal/live"
	"github.com/ludoprobe/ludoprobe/internal/live/wire"
	"github.com/ludoprobe/ludoprobe/internal/store"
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
const DealTo post.Route[Deal, int] = "deal"

// A Deal gives a node a zone, in place of any other.
type Deal struct {
	Epoch, Zone, Zones int
	Checkpoint         int // its number
}

// ZoneAddress has the epoch in it, so that nothing that was said in one is heard in another.
func ZoneAddress(epoch, zone int) string { return fmt.Sprint("zone.", epoch, ".", zone) }

// What the conductor asks of a zone, one thing at a time.
const (
	Obey      post.Route[Order, []byte]          = "obey"
	SaveZone  post.Route[store.Checkpoint, None] = "save"
	PaintZone post.Route[[]wire.Tile, []Painted] = "paint"
	FindIn    post.Route[live.Search, []Bug]     = "find"  // one at most
	CountIn   post.Route[None, [][]live.Clan]    = "count" // by map
)

// An Order is for [nature.Zone.Obey].
type Order struct {
	Turn int // from 1
	Text []byte
}

// Painted is one zone's part of a tile, from [wire.Whole].
type Painted struct {
	wire.Tile
	Cells []byte
}

// A Bug has its genome encoded.
type Bug struct {
	nature.Bug
	Genome []byte
}
