package catan

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Resource is what a tile produces.
type Resource uint8

// The five resources, and Desert for a tile that produces nothing.
const (
	Desert Resource = iota
	Wood
	Sheep
	Wheat
	Brick
	Ore

	numTerrains = iota
)

// anyResource is the kind of a 3:1 harbour.
const anyResource = Desert

// terrainNames holds the standard name of each terrain, followed by its synonyms.
var terrainNames = [numTerrains][]string{
	Desert: {"desert"},
	Wood:   {"wood", "lumber", "forest"},
	Sheep:  {"sheep", "wool", "pasture"},
	Wheat:  {"wheat", "grain", "fields", "field"},
	Brick:  {"brick", "clay", "hills", "hill"},
	Ore:    {"ore", "stone", "mountains", "mountain"},
}

// String returns the resource's standard name, such as "ore".
func (r Resource) String() string {
	if r >= numTerrains {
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

// ParseResource returns the resource of a tile from its name, such as "wood", or from a synonym, such as "lumber".
func ParseResource(name string) (Resource, error) {
	return parseResource("resource", name, terrainNames[Desert])
}

func parseHarbour(name string) (Resource, error) {
	return parseResource("harbour", name, []string{"any", "3:1"})
}

// parseResource looks up a resource by its name or a synonym. The zero Resource is "desert" for a
// tile but "any" for a harbour, so the caller supplies its names.
func parseResource(what, name string, zeroNames []string) (Resource, error) {
	allNames := terrainNames
	allNames[Desert] = zeroNames
	var suggestions []string
	for r, names := range allNames {
		if slices.Contains(names, strings.ToLower(strings.TrimSpace(name))) {
			return Resource(r), nil
		}
		suggestions = append(suggestions, names[0])
	}
	if guess := fault.Nearest(name, slices.Concat(allNames[:]...)); guess != "" {
		suggestions = []string{guess}
	}
	return 0, fault.Unknown(what, name, suggestions)
}

// A Tile is a land hex with its number token. The zero value is a desert, which has no number.
type Tile struct {
	Resource Resource
	Number   uint8
}

// maxNumber is the highest number on a token.
const maxNumber = 12

var tokenNumbers = []uint8{2, 3, 4, 5, 6, 8, 9, 10, 11, 12}

// resourceTile returns the i-th of the 50 combinations of resource and number. Share codes depend on this order.
func resourceTile(i int) Tile {
	return Tile{
		Resource: Wood + Resource(i/len(tokenNumbers)),
		Number:   tokenNumbers[i%len(tokenNumbers)],
	}
}

// numberPips has an entry for every uint8, so indexing it needs no bounds check.
var numberPips = [256]uint8{2: 1, 3: 2, 4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3, 11: 2, 12: 1}

// Pips returns how many of the 36 rolls of two dice give the tile's number. It is 0 for a desert.
func (t Tile) Pips() int { return int(numberPips[t.Number]) }

// String formats the tile as in a board's text, such as "ore:8".
func (t Tile) String() string {
	if t.Resource == Desert {
		return Desert.String()
	}
	return fmt.Sprintf("%s:%d", t.Resource, t.Number)
}

func parseTile(text string) (Tile, error) {
	name, digits, hasNumber := strings.Cut(text, ":")
	resource, err := ParseResource(name)
	switch {
	case err == nil && resource == Desert && hasNumber:
		return Tile{}, fault.Newf(`a desert has no number; write just "desert"`)
	case err == nil && resource != Desert && !hasNumber:
		return Tile{}, fault.Newf("%s needs a number, as in %s:8", resource, resource)
	case !hasNumber:
		return Tile{}, err
	}
	number, numberErr := parseNumber(digits)
	return Tile{Resource: resource, Number: number}, errors.Join(err, numberErr)
}

func parseNumber(digits string) (uint8, error) {
	number, err := strconv.Atoi(digits)
	if number == 7 {
		return 0, fault.Newf("no tile has a 7, because a 7 moves the robber; use 2 to 6 or 8 to 12")
	}
	if err != nil || number < 2 || number > maxNumber {
		return 0, fault.Newf("the number is %s; use 2 to 6 or 8 to 12", fault.Quote(digits))
	}
	return uint8(number), nil
}
