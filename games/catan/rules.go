package catan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Rules are the constraints that a generated board must satisfy. The zero value has none.
type Rules struct {
	RedsApart      bool `json:"reds_apart,omitempty"`      // no 6 or 8 next to a 6 or 8
	NumbersApart   bool `json:"numbers_apart,omitempty"`   // no two equal numbers next to each other
	ResourcesApart bool `json:"resources_apart,omitempty"` // no two tiles of one resource next to each other
	RaresApart     bool `json:"rares_apart,omitempty"`     // no 2 or 12 next to a 2 or 12

	Desert  string `json:"desert,omitempty"`   // where deserts go: "centre", "coast", or "" for anywhere
	MaxPips int    `json:"max_pips,omitempty"` // the maximum pips at any corner; 0 for no limit

	// Locks fix the pieces on some hexes, which are counted from 1: "10=desert", "3=ore:8", "3=ore" or "3=8".
	Locks []string `json:"locks,omitempty"`
}

// HouseRules returns the rules that most players use: no adjacent 6s and 8s, equal numbers or equal resources.
func HouseRules() Rules { return Rules{RedsApart: true, NumbersApart: true, ResourcesApart: true} }

// A rule is one constraint. Exactly one of forbidsPair, forbidsDesert and maxPips is set.
type rule struct {
	name  string
	input string // the JSON key of the operation input that controls the rule

	forbidsPair   func(a, b Tile) bool // whether two tiles may not be neighbours
	forbidsDesert func(hex int) bool   // whether a hex may not hold a desert
	maxPips       int                  // at any corner
}

var (
	redsApart = rule{
		name:        "no 6 or 8 next to a 6 or 8",
		input:       "allow_adjacent_reds",
		forbidsPair: func(a, b Tile) bool { return a.Pips() == 5 && b.Pips() == 5 },
	}
	numbersApart = rule{
		name:        "no equal numbers adjacent",
		input:       "allow_adjacent_numbers",
		forbidsPair: func(a, b Tile) bool { return a.Number == b.Number },
	}
	resourcesApart = rule{
		name:        "no like resources adjacent",
		input:       "allow_adjacent_resources",
		forbidsPair: func(a, b Tile) bool { return a.Resource == b.Resource },
	}
	raresApart = rule{
		name:        "no 2 or 12 next to a 2 or 12",
		input:       "separate_2_and_12",
		forbidsPair: func(a, b Tile) bool { return a.Pips() == 1 && b.Pips() == 1 },
	}
)

// parse validates the rules for a map, and returns them in the form that the search uses.
func (r Rules) parse(m *Map) ([]rule, *lockSet, error) {
	const maxCornerPips = 15 // three tiles of five pips
	rules, rulesErr := r.list(m)
	var pipsErr error
	if r.MaxPips < 0 || r.MaxPips > maxCornerPips {
		pipsErr = fault.Newf("%s is %d; it must be 1 to %d", fault.Input("max_pips"), r.MaxPips, maxCornerPips)
	}
	locks, locksErr := parseLocks(m, r.Locks)
	return rules, locks, errors.Join(rulesErr, pipsErr, locksErr)
}

// list returns the rules that are switched on, other than the locks.
func (r Rules) list(m *Map) (rules []rule, err error) {
	if r.RedsApart {
		rules = append(rules, redsApart)
	}
	if r.NumbersApart {
		rules = append(rules, numbersApart)
	}
	if r.ResourcesApart {
		rules = append(rules, resourcesApart)
	}
	if r.RaresApart {
		rules = append(rules, raresApart)
	}
	if r.MaxPips != 0 {
		name := fmt.Sprintf("no corner with more than %d pips", r.MaxPips)
		rules = append(rules, rule{name: name, input: "max_pips", maxPips: r.MaxPips})
	}
	switch strings.ToLower(r.Desert) {
	case "":
	case "centre", "center":
		limit := m.centreLimit()
		isOutside := func(h int) bool { return m.grid.Hexes[h].SquaredDistance > limit }
		rules = append(rules, rule{name: "desert in the centre", input: "desert", forbidsDesert: isOutside})
	case "coast":
		isInland := func(h int) bool { return !m.grid.OnCoast(h) }
		rules = append(rules, rule{name: "desert on the coast", input: "desert", forbidsDesert: isInland})
	default:
		err = fault.InField("desert", fault.Unknown("place for the desert", r.Desert, []string{"centre", "coast"}))
	}
	return rules, err
}

// centreLimit returns the smallest SquaredDistance that encloses as many hexes as the map has deserts.
func (m *Map) centreLimit() int {
	distances := []int{0}
	for _, hex := range m.grid.Hexes {
		distances = append(distances, hex.SquaredDistance)
	}
	slices.Sort(distances)
	return distances[m.pieces.tiles[Desert]]
}

// A ruleChecker counts violations of a set of rules, using lookup tables.
// Each pip over the limit at a corner counts as one violation.
type ruleChecker struct {
	*Map
	pairViolations [numTileKeys][numTileKeys]uint8 // for two neighbours, by their keys
	noDesert       []bool                          // by hex
	maxPips        int                             // 0 for no limit
}

// numTileKeys is greater than any Tile.key.
const numTileKeys = numTerrains * 16

// key returns a small integer that identifies the tile, for use as a table index.
func (t Tile) key() uint8 { return uint8(t.Resource)*16 + t.Number }

func newRuleChecker(m *Map, rules ...rule) *ruleChecker {
	r := &ruleChecker{Map: m, noDesert: make([]bool, m.numHexes())}
	var resourceTiles []Tile
	for i := range int(Ore) * len(tokenNumbers) {
		resourceTiles = append(resourceTiles, resourceTile(i))
	}
	for _, rule := range rules {
		switch {
		case rule.forbidsPair != nil:
			for _, a := range resourceTiles {
				for _, b := range resourceTiles {
					r.pairViolations[a.key()][b.key()] += uint8(boolToInt(rule.forbidsPair(a, b)))
				}
			}
		case rule.forbidsDesert != nil:
			for h := range r.noDesert {
				r.noDesert[h] = rule.forbidsDesert(h)
			}
		default:
			r.maxPips = rule.maxPips
		}
	}
	return r
}

// violationsAt counts the violations that involve the tile on hex h.
func (r *ruleChecker) violationsAt(h int, tiles []Tile) (violations int) {
	hex := &r.grid.Hexes[h]
	byNeighbour := &r.pairViolations[tiles[h].key()]
	for _, neighbour := range &hex.Neighbours {
		violations += int(byNeighbour[tiles[neighbour].key()])
	}
	if tiles[h].Resource == Desert && r.noDesert[h] {
		violations++
	}
	if r.maxPips != 0 {
		for _, c := range &hex.Corners {
			violations += max(cornerPips(&r.grid.Corners[c], tiles)-r.maxPips, 0)
		}
	}
	return violations
}

// violations counts the violations on a whole board.
func (r *ruleChecker) violations(tiles []Tile) (violations int) {
	for h, hex := range r.grid.Hexes {
		for _, neighbour := range hex.Neighbours[:3] { // three sides per hex visit each shared edge once
			violations += int(r.pairViolations[tiles[h].key()][tiles[neighbour].key()])
		}
		if tiles[h].Resource == Desert && r.noDesert[h] {
			violations++
		}
	}
	if r.maxPips != 0 {
		for c := range r.grid.Corners {
			violations += max(cornerPips(&r.grid.Corners[c], tiles)-r.maxPips, 0)
		}
	}
	return violations
}
