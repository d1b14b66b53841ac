package zones

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/ludoprobe/ludoprobe/internal/natsx"
)

// RollSubject is where the nodes of every world answer with their Presence.
const RollSubject = "ludoprobe.nodes"

// A Presence is what a node says of itself.
type Presence struct {
	Name     string `json:"name"`
	Version  string `json:"version"`
	Database string `json:"database"`
	Conducts bool   `json:"conducts"`
	Epoch    int    `json:"epoch"` // 0 until it has a zone
	Tick     int    `json:"tick"`
	Zones    []Band `json:"zones"`
}

// A Band is a node's zone of one map.
type Band struct {
	Map   string `json:"map"`
	First int    `json:"first_row"`
	Last  int    `json:"last_row"`
}

// Nodes returns those that answer, by database and name.
func Nodes(ctx context.Context, l *natsx.Link) ([]Presence, error) {
	answers, err := l.Roll(ctx, RollSubject, nil)
	nodes := []Presence{}
	for _, answer := range answers {
		var p Presence
		if json.Unmarshal(answer, &p) == nil {
			nodes = append(nodes, p)
		}
	}
	slices.SortFunc(nodes, func(a, b Presence) int {
		return cmp.Or(cmp.Compare(a.Database, b.Database), cmp.Compare(a.Name, b.Name))
	})
	return nodes, err
}
