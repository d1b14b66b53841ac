package zones

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/natsx"
)

// DiscoverySubject is the NATS subject on which the nodes of every world answer with their [NodeStatus].
const DiscoverySubject = "ludoprobe.nodes"

// A NodeStatus is a node's description of itself, for "ludoprobe status".
type NodeStatus struct {
	Name          string `json:"name"`
	Version       string `json:"version"`
	Database      string `json:"database"`
	IsCoordinator bool   `json:"conducts"`
	Epoch         int    `json:"epoch"` // 0 until it has a zone
	Tick          int    `json:"tick"`
	Zones         []Band `json:"zones"`
}

// A Band is the rows of one map that are in a node's zone.
type Band struct {
	Map   string `json:"map"`
	First int    `json:"first_row"`
	Last  int    `json:"last_row"`
}

// Nodes returns the nodes that answer a discovery request, sorted by database and name.
func Nodes(ctx context.Context, conn *natsx.Conn) ([]NodeStatus, error) {
	replies, err := conn.Broadcast(ctx, DiscoverySubject, nil)
	nodes := []NodeStatus{}
	for _, reply := range replies {
		var info NodeStatus
		if json.Unmarshal(reply, &info) == nil {
			nodes = append(nodes, info)
		}
	}
	slices.SortFunc(nodes, func(a, b NodeStatus) int {
		return cmp.Or(cmp.Compare(a.Database, b.Database), cmp.Compare(a.Name, b.Name))
	})
	return nodes, err
}
