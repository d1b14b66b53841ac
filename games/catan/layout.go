package catan

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ludoprobe/ludoprobe/games/catan/internal/hexgrid"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Limits on a map.
const (
	minHexes      = 3
	maxHexes      = 500
	maxRows       = 50
	maxColumns    = 100
	maxPlayers    = 20
	maxHarbours   = 100
	maxNameLength = 40
)

// A Layout describes a [Map]. Its JSON form is the map file documented in docs/guides/catan.md.
type Layout struct {
	Name string `json:"name,omitempty"`
	// Rows draw the map: "#" is a hex, and a space or "." is empty. Neighbouring hexes in a row
	// are two columns apart, and each row is offset by one column from the row above.
	Rows     []string       `json:"rows"`
	Tiles    map[string]int `json:"tiles"`   // the number of tiles of each resource, and of "desert"
	Numbers  []int          `json:"numbers"` // one token for each tile that is not a desert
	Harbours []Harbour      `json:"harbours,omitempty"`
	Players  int            `json:"players,omitempty"` // 0 means four, or fewer if four do not fit
	// Divisors scale the six parts of the Balance measure. If empty, they are estimated from shuffled boards.
	Divisors []float64 `json:"divisors,omitempty"`
}

// A Harbour is on one side of a coastal hex.
type Harbour struct {
	Hex  int    `json:"hex"`  // counted from 1, in reading order
	Side string `json:"side"` // nw, ne, e, se, sw or w
	Kind string `json:"kind"` // a resource, or "any"
}

func (l Layout) parseName() (string, error) {
	const defaultName = "custom"
	isUnprintable := func(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }
	if utf8.RuneCountInString(l.Name) > maxNameLength || strings.ContainsFunc(l.Name, isUnprintable) {
		return defaultName, fault.Newf("name is %s; it must be one line of up to %d characters",
			fault.Quote(l.Name), maxNameLength)
	}
	return cmp.Or(strings.TrimSpace(l.Name), defaultName), nil
}

func (l Layout) checkDivisors() error {
	const minDivisor, maxDivisor = 0.001, 1e12
	if len(l.Divisors) == 0 {
		return nil
	}
	outOfRange := func(d float64) bool { return d != min(max(d, minDivisor), maxDivisor) } // true for NaN too
	if len(l.Divisors) != numBalanceParts || slices.ContainsFunc(l.Divisors, outOfRange) {
		return fault.Newf("divisors must be %d numbers from %v to %v; leave them out to have them estimated",
			numBalanceParts, minDivisor, maxDivisor)
	}
	return nil
}

// parseCentres returns the centres of the hexes, shifted so that the smallest X and the smallest Y are 0.
func (l Layout) parseCentres() ([]hexgrid.Point, error) {
	if len(l.Rows) > maxRows {
		return nil, fault.Newf("rows: there are %d; the maximum is %d", len(l.Rows), maxRows)
	}
	var centres []hexgrid.Point
	var errs []error
	for y, row := range l.Rows {
		var err error
		centres, err = appendRow(centres, y, row)
		errs = append(errs, prefixErrors(0, fmt.Sprint("row ", y+1), err))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if len(centres) < minHexes || len(centres) > maxHexes {
		return nil, fault.Newf("rows: the map has %d hexes; it must have %d to %d", len(centres), minHexes, maxHexes)
	}

	top := centres[0].Y
	left := maxColumns
	for _, centre := range centres {
		left = min(left, centre.X)
	}
	for i, centre := range centres {
		centres[i] = hexgrid.Point{X: centre.X - left, Y: centre.Y - top}
	}
	return centres, nil
}

func appendRow(centres []hexgrid.Point, y int, row string) ([]hexgrid.Point, error) {
	for x, char := range row {
		centre := hexgrid.Point{X: x, Y: y * hexgrid.RowHeight}
		switch {
		case char == ' ' || char == '.':
			continue
		case char != '#':
			return centres, fault.Newf(`column %d has %q; write "#" for a hex, and a space or "." for no hex`,
				x+1, string(char))
		case x >= maxColumns:
			return centres, fault.Newf("it is too wide; the maximum is %d columns", maxColumns)
		case len(centres) > 0 && (centre.X+centre.Y+centres[0].X+centres[0].Y)%2 != 0:
			return centres, fault.Newf("the hex in column %d is misaligned; hexes are two columns apart, "+
				"and each row is offset by one column from the row above", x+1)
		}
		centres = append(centres, centre)
	}
	return centres, nil
}

// parsePieces counts the layout's tiles and number tokens. Pass 0 for hexes if the rows could not be parsed.
func (l Layout) parsePieces(hexes int) (pieceCounts, error) {
	var pieces pieceCounts
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(l.Tiles)) {
		count := l.Tiles[name]
		resource, err := ParseResource(name)
		if err == nil && (count < 0 || count > maxHexes) {
			err = fault.Newf("%s is %d; it must be 0 to %d", resource, count, maxHexes)
		}
		pieces.tiles[resource] += count
		errs = appendError(errs, prefixErrors(0, "tiles", err))
	}
	if len(errs) == 0 {
		errs = appendError(errs, l.checkTotals(pieces, hexes))
	}
	for i, token := range l.Numbers {
		number, err := parseNumber(strconv.Itoa(token))
		pieces.numbers[number]++
		errs = appendError(errs, prefixErrors(0, fmt.Sprint("number ", i+1), err))
	}
	return pieces, errors.Join(errs...)
}

// checkTotals checks that there is a tile for every hex, and a number for every tile that is not a desert.
func (l Layout) checkTotals(pieces pieceCounts, hexes int) error {
	tiles := sum(pieces.tiles[:])
	resourceTiles := tiles - pieces.tiles[Desert]
	switch {
	case hexes > 0 && tiles != hexes:
		return fault.Newf("tiles: there are %d for %d hexes; there must be one tile for each hex", tiles, hexes)
	case resourceTiles == 0:
		return fault.Newf("tiles: every tile is a desert; at least one must be a resource")
	case len(l.Numbers) != resourceTiles:
		return fault.Newf("numbers: there are %d; there must be %d, one for each tile that is not a desert",
			len(l.Numbers), resourceTiles)
	}
	return nil
}
