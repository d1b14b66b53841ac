package catan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Rules are what a generated board must keep to. The zero value has none.
type Rules struct {
	RedsApart      bool `json:"reds_apart,omitempty"`      // no 6 or 8 next to a 6 or 8
	NumbersApart   bool `json:"numbers_apart,omitempty"`   // no equal numbers adjacent
	ResourcesApart bool `json:"resources_apart,omitempty"` // no like resources adjacent
	RaresApart     bool `json:"rares_apart,omitempty"`     // no 2 or 12 next to a 2 or 12

	Desert  string `json:"desert,omitempty"`   // "centre", "coast", or "" for anywhere
	MaxPips int    `json:"max_pips,omitempty"` // at any corner; 0 for no cap

	// Locks fix what lies on some hexes, which count from 1: "10=desert", "3=ore:8", "3=ore" or "3=8".
	Locks []string `json:"locks,omitempty"`
}

// HouseRules returns the rules that most tables play by.
func HouseRules() Rules { return Rules{RedsApart: true, NumbersApart: true, ResourcesApart: true} }

// A rule is broken by a pair of neighbours, by the place of a desert, or by a corner. One of its tests is set.
type rule struct {
	name        string
	clash       func(a, b Tile) bool
	barsDesert  func(hex int) bool
	cornerLimit int
}

func (r Rules) list(m *Map) (rules []rule, err error) {
	add := func(on bool, name string, clash func(a, b Tile) bool) {
		if on {
			rules = append(rules, rule{name: name, clash: clash})
		}
	}
	add(r.RedsApart, "no 6 or 8 next to a 6 or 8", func(a, b Tile) bool { return a.Pips() == 5 && b.Pips() == 5 })
	add(r.NumbersApart, "no equal numbers adjacent", func(a, b Tile) bool { return a.Number == b.Number })
	add(r.ResourcesApart, "no like resources adjacent", func(a, b Tile) bool { return a.Resource == b.Resource })
	add(r.RaresApart, "no 2 or 12 next to a 2 or 12", func(a, b Tile) bool { return a.Pips() == 1 && b.Pips() == 1 })
	if r.MaxPips != 0 {
		rules = append(rules, rule{name: fmt.Sprintf("no corner with more pips than %d", r.MaxPips), cornerLimit: r.MaxPips})
	}
	switch strings.ToLower(r.Desert) {
	case "":
	case "centre", "center":
		rim := m.rimOfCentre()
		rules = append(rules, rule{name: "desert in the centre", barsDesert: func(h int) bool { return m.grid.Hexes[h].Remoteness > rim }})
	case "coast":
		rules = append(rules, rule{name: "desert on the coast", barsDesert: func(h int) bool { return !m.grid.OnCoast(h) }})
	default:
		err = fault.Unknown("place for the desert", r.Desert, []string{"centre", "coast"})
	}
	return rules, err
}

// rimOfCentre is the remoteness within which there is just room for the deserts.
func (m *Map) rimOfCentre() int {
	remoteness := []int{0}
	for _, hex := range m.grid.Hexes {
		remoteness = append(remoteness, hex.Remoteness)
	}
	slices.Sort(remoteness)
	return remoteness[m.box.tiles[Desert]]
}

// A referee counts the breaches of some rules, from tables.
type referee struct {
	*Map
	clashes     [tileKinds][tileKinds]uint8
	noDesert    []bool // by hex
	cornerLimit int
}

// tileKinds is one more than the highest kind.
const tileKinds = terrains * 16

func (t Tile) kind() uint8 { return uint8(t.Resource)*16 + t.Number }

func newReferee(m *Map, rules ...rule) *referee {
	r := &referee{Map: m, noDesert: make([]bool, m.hexes())}
	var land []Tile
	for i := range int(Ore) * len(tokens) {
		land = append(land, landTile(i))
	}
	for _, rule := range rules {
		switch {
		case rule.clash != nil:
			for _, a := range land {
				for _, b := range land {
					r.clashes[a.kind()][b.kind()] += uint8(oneIf(rule.clash(a, b)))
				}
			}
		case rule.barsDesert != nil:
			for h := range r.noDesert {
				r.noDesert[h] = rule.barsDesert(h)
			}
		default:
			r.cornerLimit = rule.cornerLimit
		}
	}
	return r
}

// breachesAt counts those that depend on the tile at a hex. Each pip too many is one.
func (r *referee) breachesAt(h int, tiles []Tile) (breaches int) {
	hex, clashes := &r.grid.Hexes[h], &r.clashes[tiles[h].kind()]
	for _, neighbour := range &hex.Neighbours {
		breaches += int(clashes[tiles[neighbour].kind()])
	}
	if tiles[h].Resource == Desert && r.noDesert[h] {
		breaches++
	}
	if r.cornerLimit != 0 {
		for _, c := range &hex.Corners {
			breaches += max(pipsAt(&r.grid.Corners[c], tiles)-r.cornerLimit, 0)
		}
	}
	return breaches
}

// breaches counts those of a whole board.
func (r *referee) breaches(tiles []Tile) (breaches int) {
	for h, hex := range r.grid.Hexes {
		for _, neighbour := range hex.Neighbours[:3] {
			breaches += int(r.clashes[tiles[h].kind()][tiles[neighbour].kind()])
		}
		breaches += int(oneIf(tiles[h].Resource == Desert && r.noDesert[h]))
	}
	if r.cornerLimit != 0 {
		for c := range r.grid.Corners {
			breaches += max(pipsAt(&r.grid.Corners[c], tiles)-r.cornerLimit, 0)
		}
	}
	return breaches
}
