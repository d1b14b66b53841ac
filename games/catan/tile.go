package catan

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Resource is what a tile yields.
type Resource uint8

// The resources, after the desert, which yields none.
const (
	Desert Resource = iota
	Wood
	Sheep
	Wheat
	Brick
	Ore

	terrains = iota
)

// anyResource is the kind of a 3:1 harbour.
const anyResource = Desert

// terrainNames start with the usual name.
var terrainNames = [terrains][]string{
	Desert: {"desert"},
	Wood:   {"wood", "lumber", "forest"},
	Sheep:  {"sheep", "wool", "pasture"},
	Wheat:  {"wheat", "grain", "fields", "field"},
	Brick:  {"brick", "clay", "hills", "hill"},
	Ore:    {"ore", "stone", "mountains", "mountain"},
}

func (r Resource) String() string {
	if r >= terrains {
		return fmt.Sprintf("Resource(%d)", uint8(r))
	}
	return terrainNames[r][0]
}

func (r Resource) harbourName() string {
	if r == anyResource {
		return "any"
	}
	return r.String()
}

func parseTerrain(name string) (Resource, error) {
	return parseResource("resource", name, terrainNames[Desert])
}

func parseHarbour(name string) (Resource, error) {
	return parseResource("harbour", name, []string{"any", "3:1"})
}

// parseResource finds a resource by any of its names. What Desert is called depends on what is being named.
func parseResource(what, name string, desertNames []string) (Resource, error) {
	all := terrainNames
	all[Desert] = desertNames
	var usual []string
	for r, names := range all {
		if slices.Contains(names, strings.ToLower(strings.TrimSpace(name))) {
			return Resource(r), nil
		}
		usual = append(usual, names[0])
	}
	if guess := fault.Nearest(name, slices.Concat(all[:]...)); guess != "" {
		usual = []string{guess}
	}
	return 0, fault.Unknown(what, name, usual)
}

// A Tile is a hex of land with its number token. The zero value is a desert, which has no number.
type Tile struct {
	Resource Resource
	Number   uint8
}

// mostNumber is the highest number on a token.
const mostNumber = 12

var tokens = []uint8{2, 3, 4, 5, 6, 8, 9, 10, 11, 12}

// landTile returns the i-th of the fifty tiles that yield. Share codes rely on this order.
func landTile(i int) Tile { return Tile{Wood + Resource(i/len(tokens)), tokens[i%len(tokens)]} }

var numberPips = [256]uint8{2: 1, 3: 2, 4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3, 11: 2, 12: 1}

// Pips is in how many of two dice's 36 rolls the tile yields.
func (t Tile) Pips() int { return int(numberPips[t.Number]) }

// String writes the tile as in a board's text, such as "ore:8".
func (t Tile) String() string {
	if t.Resource == Desert {
		return Desert.String()
	}
	return fmt.Sprintf("%s:%d", t.Resource, t.Number)
}

func parseTile(text string) (Tile, error) {
	name, digits, numbered := strings.Cut(text, ":")
	resource, err := parseTerrain(name)
	switch {
	case err == nil && resource == Desert && numbered:
		return Tile{}, fault.Newf(`a desert has no number; write just "desert"`)
	case err == nil && resource != Desert && !numbered:
		return Tile{}, fault.Newf("%s needs a number, as in %s:8", resource, resource)
	case !numbered:
		return Tile{}, err
	}
	number, numberErr := parseNumber(digits)
	return Tile{resource, number}, errors.Join(err, numberErr)
}

func parseNumber(digits string) (uint8, error) {
	switch number, err := strconv.Atoi(digits); {
	case number == 7:
		return 0, fault.Newf("no tile has a 7, which moves the robber; use 2 to 6 or 8 to 12")
	case err != nil || number < 2 || number > mostNumber:
		return 0, fault.Newf("the number is %s; use 2 to 6 or 8 to 12", fault.Quote(digits))
	default:
		return uint8(number), nil
	}
}

// about says what each fault in err concerns, and on which line, if that is not 0.
func about(line int, subject string, err error) error {
	joined, several := err.(interface{ Unwrap() []error })
	switch {
	case err == nil:
		return nil
	case !several:
		return fault.Atf("", line, "%s: %v", subject, err)
	}
	var faults []error
	for _, part := range joined.Unwrap() {
		faults = append(faults, about(line, subject, part))
	}
	return errors.Join(faults...)
}
