package catan

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// coastline lists the edges that face the sea, clockwise from the north-west side of the first hex.
func coastline(m *Map) (edges []edge) {
	var e edge
	for !slices.Contains(edges, e) {
		edges = append(edges, e)
		e.side = (e.side + 1) % 6
		if neighbour := m.grid.Hexes[e.hex].Neighbours[e.side]; neighbour != m.grid.Sea() {
			e = edge{hex: neighbour, side: (e.side + 4) % 6}
		}
	}
	return edges
}

func TestBuiltInMaps(t *testing.T) {
	// Each harbour is given by its position along the coastline.
	for name, want := range map[string]string{
		"base": "54 corners, 4 players, {[1 4 4 4 3 3] [0 0 1 2 2 2 2 0 2 2 2 2 1]}, " +
			"0 any, 3 wheat, 7 ore, 10 any, 13 sheep, 17 any, 20 any, 23 brick, 27 wood",
		"Extended": "80 corners, 6 players, {[2 6 6 6 5 5] [0 0 2 3 3 3 3 0 3 3 3 3 2]}, " +
			"0 any, 3 sheep, 7 any, 12 any, 15 brick, 18 sheep, 21 wood, 24 any, 27 wheat, 30 any, 33 ore",
	} {
		m := must(BuiltIn(name))
		got := fmt.Sprintf("%d corners, %d players, %v", len(m.grid.Corners), m.players, m.pieces)
		for i, e := range m.harbourEdges {
			got += fmt.Sprint(", ", slices.Index(coastline(m), e), " ", m.harbours[i].harbourName())
		}
		if got != want {
			t.Errorf("%s has\n%s, want\n%s", name, got, want)
		}
	}
}

func TestExtendedMapStoresItsEstimatedDivisors(t *testing.T) {
	m := must(BuiltIn("extended"))
	if estimated := m.estimateDivisors(); m.divisors != estimated {
		t.Errorf("the map file has the divisors %v, but the estimate is %v", m.divisors, estimated)
	}
}

func TestLayoutRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMap(t)
		if rebuilt := must(NewMap(m.Layout())); !reflect.DeepEqual(rebuilt, m) {
			t.Fatalf("%+v became %+v", m.Layout(), rebuilt.Layout())
		}
	})
}
