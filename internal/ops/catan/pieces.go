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

func runPieces(_ context.Context, _ op.Env, in mapInput) (*pieces, error) {
	m, err := in.mapOrBase()
	if err != nil {
		return nil, err
	}
	layout := m.Layout()
	p := &pieces{Map: layout.Name, Harbours: placeHarbours(m, layout.Harbours)}
	p.Hexes, _ = m.Places()
	for _, resource := range []catan.Resource{catan.Wood, catan.Sheep, catan.Wheat, catan.Brick, catan.Ore, catan.Desert} {
		p.Tiles = append(p.Tiles, tilePile{resource.String(), layout.Tiles[resource.String()], resource != catan.Desert})
	}
	for i, number := range layout.Numbers { // which rise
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
	tiles, numbers, harbours := render.NewTable("<Tile", "Count"), render.NewTable("Number", "Pips", "Count"), render.NewTable("<Harbour", "Hex", "<Side")
	for _, pile := range p.Tiles {
		tiles.Add(pile.Resource, pile.Count)
	}
	for _, pile := range p.Numbers {
		numbers.Add(pile.Number, pile.Pips, pile.Count)
	}
	for _, h := range p.Harbours {
		harbours.Add(h.Rate+" "+h.Kind, h.Hex, h.Side)
	}
	title := fmt.Sprintf("Catan: %s map, %d hexes\n", p.Map, len(p.Hexes))
	return strings.Join([]string{title, tiles.String(), numbers.String(), harbours.String()}, "\n")
}
