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

// The limits of a map.
const (
	leastHexes, mostHexes = 3, 500
	mostRows, mostColumns = 50, 100
	playerLimit           = 20
	mostHarbours          = 100
	longestName           = 40
)

// A Layout describes a Map. Its JSON form is the map file of docs/guides/catan.md.
type Layout struct {
	Name string `json:"name,omitempty"`
	// Rows draw the map: "#" is a hex, and a space or "." is none. Neighbours
	// in a row are two columns apart, and the next row's hexes lie between them.
	Rows     []string       `json:"rows"`
	Tiles    map[string]int `json:"tiles"`   // how many of each resource, and of "desert"
	Numbers  []int          `json:"numbers"` // one for each tile but the deserts
	Harbours []Harbour      `json:"harbours,omitempty"`
	Players  int            `json:"players,omitempty"` // 0 for four, or as many as fit
	// Divisors scale the six parts of balance. If there are none, a survey finds them.
	Divisors []float64 `json:"divisors,omitempty"`
}

// A Harbour lies on one side of a hex on the coast.
type Harbour struct {
	Hex  int    `json:"hex"`  // from 1, in reading order
	Side string `json:"side"` // nw, ne, e, se, sw or w
	Kind string `json:"kind"` // a resource, or "any"
}

func (l Layout) name() (string, error) {
	const unnamed = "custom"
	unprintable := func(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }
	if utf8.RuneCountInString(l.Name) > longestName || strings.ContainsFunc(l.Name, unprintable) {
		return unnamed, fault.Newf("name is %s; it must be one line of up to %d characters", fault.Quote(l.Name), longestName)
	}
	return cmp.Or(strings.TrimSpace(l.Name), unnamed), nil
}

func (l Layout) checkDivisors() error {
	const least, most = 0.001, 1e12
	outOfRange := func(d float64) bool { return d != min(max(d, least), most) }
	if len(l.Divisors) > 0 && (len(l.Divisors) != balanceParts || slices.ContainsFunc(l.Divisors, outOfRange)) {
		return fault.Newf("divisors must be %d numbers from %v to %v; leave them out to have them surveyed", balanceParts, least, most)
	}
	return nil
}

// centres returns where the hexes are, moved up to the top left.
func (l Layout) centres() ([]hexgrid.Point, error) {
	if len(l.Rows) > mostRows {
		return nil, fault.Newf("rows: there are %d; the most is %d", len(l.Rows), mostRows)
	}
	var centres []hexgrid.Point
	var faults []error
	left := mostColumns
	for y, row := range l.Rows {
		var err error
		centres, err = appendRow(centres, y, row)
		faults = append(faults, about(0, fmt.Sprint("row ", y+1), err))
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	if len(centres) < leastHexes || len(centres) > mostHexes {
		return nil, fault.Newf("rows: a map has %d to %d hexes, and this has %d", leastHexes, mostHexes, len(centres))
	}
	top := centres[0].Y
	for _, at := range centres {
		left = min(left, at.X)
	}
	for i, at := range centres {
		centres[i] = hexgrid.Point{X: at.X - left, Y: at.Y - top}
	}
	return centres, nil
}

func appendRow(centres []hexgrid.Point, y int, row string) ([]hexgrid.Point, error) {
	for x, mark := range row {
		at := hexgrid.Point{X: x, Y: y * hexgrid.RowHeight}
		switch {
		case mark == ' ' || mark == '.':
			continue
		case mark != '#':
			return centres, fault.Newf(`column %d has %q; write "#" for a hex, and a space or "." for none`, x+1, string(mark))
		case x >= mostColumns:
			return centres, fault.Newf("it is too wide; the most is %d columns", mostColumns)
		case len(centres) > 0 && (at.X+at.Y+centres[0].X+centres[0].Y)%2 != 0:
			return centres, fault.Newf("the hex in column %d is out of step; hexes are two columns apart, and each row lies between those above", x+1)
		}
		centres = append(centres, at)
	}
	return centres, nil
}

// box returns the pieces. If the number of hexes is not known, it is 0.
func (l Layout) box(hexes int) (box, error) {
	var b box
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(l.Tiles)) {
		resource, err := parseTerrain(name)
		if count := l.Tiles[name]; err == nil && (count < 0 || count > mostHexes) {
			err = fault.Newf("%s is %d; it must be 0 to %d", resource, count, mostHexes)
		}
		b.tiles[resource] += l.Tiles[name]
		faults = appendFault(faults, about(0, "tiles", err))
	}
	tiles := sum(b.tiles[:])
	switch yielding := tiles - b.tiles[Desert]; {
	case len(faults) > 0:
	case hexes > 0 && tiles != hexes:
		faults = append(faults, fault.Newf("tiles: there are %d for %d hexes; the two must match", tiles, hexes))
	case yielding == 0:
		faults = append(faults, fault.Newf("tiles: there is nothing but desert"))
	case len(l.Numbers) != yielding:
		faults = append(faults, fault.Newf("numbers: there are %d; the tiles other than deserts need %d", len(l.Numbers), yielding))
	}
	for i, token := range l.Numbers {
		number, err := parseNumber(strconv.Itoa(token))
		b.numbers[number]++
		faults = appendFault(faults, about(0, fmt.Sprint("number ", i+1), err))
	}
	return b, errors.Join(faults...)
}

// mostFaults is as many as are told of one input; with more, it is plainly something else.
const mostFaults = 30

func appendFault(faults []error, err error) []error {
	if err == nil || len(faults) >= mostFaults {
		return faults
	}
	return append(faults, err)
}

func sum[N int | int32 | float64](terms []N) (total N) {
	for _, term := range terms {
		total += term
	}
	return total
}
