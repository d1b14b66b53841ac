package catan

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// pieces say which of a hex's two pieces are meant.
type pieces uint8

const (
	theResource pieces = 1 << iota
	theNumber
	wholeTile = theResource | theNumber
)

// with returns the tile with some pieces taken from another.
func (t Tile) with(which pieces, of Tile) Tile {
	if which&theResource != 0 {
		t.Resource = of.Resource
	}
	if which&theNumber != 0 {
		t.Number = of.Number
	}
	return t
}

// locks are the pieces that must not move, and those that are left in the box.
type locks struct {
	held  []pieces // by hex
	tiles []Tile
	spare box
}

func parseLocks(m *Map, texts []string) (*locks, error) {
	l := &locks{held: make([]pieces, m.hexes()), tiles: make([]Tile, m.hexes()+1), spare: m.box}
	var faults []error
	for _, text := range texts {
		faults = appendFault(faults, about(0, "lock "+fault.Quote(text), l.add(text)))
	}
	if len(faults) == 0 && len(l.holding(0)) < l.spare.tiles[Desert] {
		return nil, fault.Newf("the locks leave no hex for a desert, which can have no number")
	}
	return l, errors.Join(faults...)
}

func (l *locks) add(text string) error {
	place, what, isLock := strings.Cut(strings.Join(strings.Fields(text), ""), "=")
	hex, err := strconv.Atoi(place)
	if !isLock || err != nil {
		return fault.Newf("write a hex's place and what lies there, as in 10=desert, 3=ore:8, 3=ore or 3=8")
	}
	tile, which, err := parsePieces(what)
	if hex--; hex < 0 || hex >= len(l.held) {
		return errors.Join(fault.Newf("this map has hexes 1 to %d", len(l.held)), err)
	}
	switch {
	case err != nil:
		return err
	case l.held[hex]&which != 0:
		return fault.Newf("hex %d is locked already", hex+1)
	case which&theResource != 0 && l.spare.tiles[tile.Resource] == 0:
		return fault.Newf("the box has no %s left for it", tile.Resource)
	case tile.Number != 0 && l.spare.numbers[tile.Number] == 0:
		return fault.Newf("the box has no %d left for it", tile.Number)
	}
	l.held[hex], l.tiles[hex] = l.held[hex]|which, l.tiles[hex].with(which, tile)
	if which&theResource != 0 {
		l.spare.tiles[tile.Resource]--
	}
	if tile.Number != 0 {
		l.spare.numbers[tile.Number]--
	}
	return nil
}

func parsePieces(text string) (tile Tile, which pieces, err error) {
	if strings.Contains(text, ":") {
		tile, err = parseTile(text)
		return tile, wholeTile, err
	}
	if _, err = strconv.Atoi(text); err == nil {
		tile.Number, err = parseNumber(text)
		return tile, theNumber, err
	}
	if tile.Resource, err = parseTerrain(text); tile.Resource == Desert {
		return tile, wholeTile, err
	}
	return tile, theResource, err
}

// holding lists the hexes on which just one of these sets of pieces is locked.
func (l *locks) holding(sets ...pieces) (hexes []int) {
	for h, held := range l.held {
		if slices.Contains(sets, held) {
			hexes = append(hexes, h)
		}
	}
	return hexes
}

// deal lays the spare pieces at random around the locked ones.
func (l *locks) deal(random *rand.Rand) []Tile {
	open := l.holding(0)
	resources, numbers := spellOut[Resource](nil, l.spare.tiles[:]), spellOut[uint8](nil, l.spare.numbers[:])
	deserts := l.spare.tiles[Desert]
	resources = resources[deserts:]
	shuffle(random, open)
	shuffle(random, resources)
	shuffle(random, numbers)

	tiles := slices.Clone(l.tiles)
	for i, h := range append(l.holding(theNumber), open[deserts:]...) {
		tiles[h].Resource = resources[i]
	}
	for i, h := range append(l.holding(theResource), open[deserts:]...) {
		tiles[h].Number = numbers[i]
	}
	return tiles
}
