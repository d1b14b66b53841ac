package catan

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A pieceMask selects a hex's resource tile, its number token, both or neither.
type pieceMask uint8

const (
	noPieces      pieceMask = 0
	resourcePiece pieceMask = 1
	numberPiece   pieceMask = 2
	bothPieces              = resourcePiece | numberPiece
)

// with returns t with the selected pieces replaced by those of source.
func (t Tile) with(mask pieceMask, source Tile) Tile {
	if mask&resourcePiece != 0 {
		t.Resource = source.Resource
	}
	if mask&numberPiece != 0 {
		t.Number = source.Number
	}
	return t
}

// A lockSet records the pieces that a search must not move.
type lockSet struct {
	masks    []pieceMask // which pieces are locked, by hex
	tiles    []Tile      // the locked pieces, by hex
	unlocked pieceCounts // the rest of the map's pieces
}

func parseLocks(m *Map, texts []string) (*lockSet, error) {
	l := &lockSet{
		masks:    make([]pieceMask, m.numHexes()),
		tiles:    make([]Tile, m.numHexes()+1),
		unlocked: m.pieces,
	}
	var errs []error
	for _, text := range texts {
		err := l.add(text)
		errs = appendError(errs, prefixErrors(0, fault.Input("lock").With(fault.Quote(text)), err))
	}
	if len(errs) == 0 && len(l.hexesWith(noPieces)) < l.unlocked.tiles[Desert] {
		err := fault.Newf("the locks leave no hex for a desert, which needs a hex with no resource or number locked")
		return nil, fault.InField("lock", err)
	}
	return l, errors.Join(errs...)
}

// add parses one lock, such as "3=ore:8", and adds it to the set.
func (l *lockSet) add(text string) error {
	hexText, piecesText, hasEquals := strings.Cut(strings.Join(strings.Fields(text), ""), "=")
	position, err := strconv.Atoi(hexText)
	if !hasEquals || err != nil {
		return fault.Newf("write the hex's position and what to put there, as in 10=desert, 3=ore:8, 3=ore or 3=8")
	}
	hex := position - 1
	tile, mask, err := parseLockedPieces(piecesText)
	switch {
	case hex < 0 || hex >= len(l.masks):
		return errors.Join(fault.Newf("this map has hexes 1 to %d", len(l.masks)), err)
	case err != nil:
		return err
	case l.masks[hex]&mask != 0:
		return fault.Newf("hex %d is already locked", position)
	case mask&resourcePiece != 0 && l.unlocked.tiles[tile.Resource] == 0:
		return fault.Newf("the map has no %s tile left to put there", tile.Resource)
	case tile.Number != 0 && l.unlocked.numbers[tile.Number] == 0:
		return fault.Newf("the map has no %d token left to put there", tile.Number)
	}
	l.masks[hex] |= mask
	l.tiles[hex] = l.tiles[hex].with(mask, tile)
	if mask&resourcePiece != 0 {
		l.unlocked.tiles[tile.Resource]--
	}
	if tile.Number != 0 {
		l.unlocked.numbers[tile.Number]--
	}
	return nil
}

// parseLockedPieces reads "ore:8", "8", "ore" or "desert". A desert locks both pieces, since it has no number.
func parseLockedPieces(text string) (Tile, pieceMask, error) {
	if strings.Contains(text, ":") {
		tile, err := parseTile(text)
		return tile, bothPieces, err
	}
	if _, err := strconv.Atoi(text); err == nil {
		number, err := parseNumber(text)
		return Tile{Number: number}, numberPiece, err
	}
	resource, err := ParseResource(text)
	if resource == Desert {
		return Tile{}, bothPieces, err
	}
	return Tile{Resource: resource}, resourcePiece, err
}

// hexesWith lists the hexes whose mask of locked pieces equals one of the given masks.
func (l *lockSet) hexesWith(masks ...pieceMask) (hexes []int) {
	for h, mask := range l.masks {
		if slices.Contains(masks, mask) {
			hexes = append(hexes, h)
		}
	}
	return hexes
}

func (l *lockSet) isEmpty() bool { return len(l.hexesWith(noPieces)) == len(l.masks) }

// randomTiles places the unlocked pieces at random around the locked ones.
func (l *lockSet) randomTiles(random *rand.Rand) []Tile {
	deserts := l.unlocked.tiles[Desert]
	freeHexes := l.hexesWith(noPieces)
	resources := expandCounts[Resource](nil, l.unlocked.tiles[:])[deserts:]
	numbers := expandCounts[uint8](nil, l.unlocked.numbers[:])
	shuffle(random, freeHexes)
	shuffle(random, resources)
	shuffle(random, numbers)
	freeHexes = freeHexes[deserts:] // the hexes dropped here keep the zero Tile, a desert

	tiles := slices.Clone(l.tiles)
	for i, h := range append(l.hexesWith(numberPiece), freeHexes...) {
		tiles[h].Resource = resources[i]
	}
	for i, h := range append(l.hexesWith(resourcePiece), freeHexes...) {
		tiles[h].Number = numbers[i]
	}
	return tiles
}
