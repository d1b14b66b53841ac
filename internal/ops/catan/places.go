package catan

import (
	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/ops/catan/picture"
)

// A hex is a tile in its place.
type hex struct {
	At       catan.Point `json:"at"`
	Resource string      `json:"resource"`
	Number   int         `json:"number,omitempty"`
	Pips     int         `json:"pips"`
}

func placeTiles(board *catan.Board) (hexes []hex) {
	centres, _ := board.Map().Places()
	for h, tile := range board.Tiles() {
		hexes = append(hexes, hex{centres[h], tile.Resource.String(), int(tile.Number), tile.Pips()})
	}
	return hexes
}

type harbour struct {
	catan.Harbour
	Rate string      `json:"rate"`
	At   catan.Point `json:"at"` // the centre of its hex of sea
}

func placeHarbours(m *catan.Map, harbours []catan.Harbour) []harbour {
	_, waters := m.Places()
	placed := []harbour{}
	for i, h := range harbours {
		placed = append(placed, harbour{h, picture.Rate(h), waters[i]})
	}
	return placed
}
