package zones

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/natsx"
)

// DiscoverySubject is the NATS subject on which the nodes of every world answer with their [Presence].
const DiscoverySubject = "ludoprobe.nodes"

// A Presence is a node's description of itself, for "ludoprobe status".
type Presence struct {
	Name     string `json:"name"`
	Version  string `json:"version"`
	Database string `json:"database"`
	Conducts bool   `json:"conducts"` // whether the node is the coordinator
	Epoch    int    `json:"epoch"`    // 0 until it has a zone
	Tick     int    `json:"tick"`
	Zones    []Band `json:"zones"`
}

// A Band is the rows of one map that are in a node's zone.
type Band struct {
	Map   string `json:"map"`
	First int    `json:"first_row"`
	Last  int    `json:"last_row"`
}

// Nodes returns the nodes that answer a discovery request, sorted by database and name.
func Nodes(ctx context.Context, conn *natsx.Conn) ([]Presence, error) {
	replies, err := conn.Broadcast(ctx, DiscoverySubject, nil)
	nodes := []Presence{}
	for _, reply := range replies {
		var info Presence
		if json.Unmarshal(reply, &info) == nil {
			nodes = append(nodes, info)
		}
	}
	slices.SortFunc(nodes, func(a, b Presence) int {
		return cmp.Or(cmp.Compare(a.Database, b.Database), cmp.Compare(a.Name, b.Name))
	})
	return nodes, err
}
