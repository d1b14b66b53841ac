package catan

import (
	"context"
	"fmt"
	"strings"

	"github.com/ludoprobe/ludoprobe/games/catan"
	"github.com/ludoprobe/ludoprobe/internal/op"
	"github.com/ludoprobe/ludoprobe/internal/render"
)

func piecesOp() op.Op {
	return op.Define(op.About{
		Name:    "pieces",
		Summary: "List the tiles, numbers and harbours of a map",
		Example: "ludoprobe catan pieces --map extended",
	}, mapInput{}, runPieces)
}

// tileOrder is the order in which tiles are listed.
var tileOrder = []catan.Resource{catan.Wood, catan.Sheep, catan.Wheat, catan.Brick, catan.Ore, catan.Desert}

func runPieces(_ context.Context, _ op.Env, in mapInput) (*pieces, error) {
	m, err := in.readMapOrBase()
	if err != nil {
		return nil, err
	}
	layout := m.Layout()
	centres, _ := m.Places()
	p := &pieces{Map: layout.Name, Hexes: centres, Harbours: placeHarbours(m, layout.Harbours)}
	for _, resource := range tileOrder {
		name := resource.String()
		p.Tiles = append(p.Tiles, tilePile{Resource: name, Count: layout.Tiles[name], Numbered: resource != catan.Desert})
	}
	// Map.Layout sorts the numbers, so equal ones are adjacent.
	for i, number := range layout.Numbers {
		if i == 0 || number != layout.Numbers[i-1] {
			p.Numbers = append(p.Numbers, numberPile{Number: number, Pips: catan.Tile{Number: uint8(number)}.Pips()})
		}
		p.Numbers[len(p.Numbers)-1].Count++
	}
	return p, nil
}

type pieces struct {
	Map      string        `json:"map"`
	Hexes    []catan.Point `json:"hexes"`
	Harbours []harbour     `json:"harbours"`
	Tiles    []tilePile    `json:"tiles"`
	Numbers  []numberPile  `json:"numbers"`
}

type tilePile struct {
	Resource string `json:"resource"`
	Count    int    `json:"count"`
	Numbered bool   `json:"numbered"`
}

type numberPile struct {
	Number int `json:"number"`
	Pips   int `json:"pips"`
	Count  int `json:"count"`
}

func (p *pieces) Text() string {
	tiles := render.NewTable("<Tile", "Count")
	for _, pile := range p.Tiles {
		tiles.Add(pile.Resource, pile.Count)
	}
	numbers := render.NewTable("Number", "Pips", "Count")
	for _, pile := range p.Numbers {
		numbers.Add(pile.Number, pile.Pips, pile.Count)
	}
	harbours := render.NewTable("<Harbour", "Hex", "<Side")
	for _, h := range p.Harbours {
		harbours.Add(h.Rate+" "+h.Kind, h.Hex, h.Side)
	}
	title := fmt.Sprintf("Catan: %s map, %d hexes\n", p.Map, len(p.Hexes))
	return strings.Join([]string{title, tiles.String(), numbers.String(), harbours.String()}, "\n")
}
