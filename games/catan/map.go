package catan

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ludoprobe/ludoprobe/games/catan/internal/hexgrid"
	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// A Map is a shape of land with its harbours, and the box of tiles and numbers that fills it. It never changes.
type Map struct {
	name     string
	grid     hexgrid.Grid
	box      box
	docks    []dock
	harbours []Resource // one for each dock, as on the frame
	players  int
	divisors [balanceParts]float64
}

// A dock is the place of a harbour.
type dock struct{ hex, side int }

// NewMap checks a layout, and returns its map or all its faults.
func NewMap(layout Layout) (*Map, error) {
	centres, shapeErr := layout.centres()
	box, boxErr := layout.box(len(centres))
	name, nameErr := layout.name()
	m := &Map{name: name, grid: hexgrid.New(centres), box: box}
	if shapeErr == nil {
		m.players = cmp.Or(layout.Players, min(usualPlayers, m.mostPlayers()))
		shapeErr = errors.Join(m.addHarbours(layout.Harbours), m.checkPlayers(m.players))
	}
	if err := errors.Join(nameErr, boxErr, shapeErr, layout.checkDivisors()); err != nil {
		return nil, err
	}
	if copy(m.divisors[:], layout.Divisors) == 0 {
		m.divisors = m.surveyDivisors()
	}
	return m, nil
}

func (m *Map) addHarbours(harbours []Harbour) error {
	if len(harbours) > mostHarbours {
		return fault.Newf("harbours: there are %d; the most is %d", len(harbours), mostHarbours)
	}
	var faults []error
	for i, harbour := range harbours {
		kind, err := parseHarbour(harbour.Kind)
		m.harbours = append(m.harbours, kind)
		faults = appendFault(faults, about(0, fmt.Sprint("harbour ", i+1), errors.Join(m.addDock(harbour), err)))
	}
	return errors.Join(faults...)
}

func (m *Map) addDock(harbour Harbour) error {
	d := dock{harbour.Hex - 1, slices.Index(hexgrid.SideNames, strings.ToLower(harbour.Side))}
	switch {
	case d.hex < 0 || d.hex >= m.hexes():
		return fault.Newf("hex is %d; this map has hexes 1 to %d", harbour.Hex, m.hexes())
	case d.side < 0:
		return fault.Newf("side is %s; use %s", fault.Quote(harbour.Side), fault.Either(hexgrid.SideNames))
	case m.grid.Hexes[d.hex].Neighbours[d.side] != m.grid.Sea():
		return fault.Newf("the %s side of hex %d is not on the coast", harbour.Side, harbour.Hex)
	}
	for _, other := range m.docks {
		if m.water(other) == m.water(d) {
			return fault.Newf("it lies in the same hex of sea as the harbour of hex %d; move one of them", other.hex+1)
		}
	}
	m.docks = append(m.docks, d)
	return nil
}

// water is the hex of sea that a dock faces.
func (m *Map) water(d dock) hexgrid.Point { return m.grid.Hexes[d.hex].At.Across(d.side) }

func (m *Map) hexes() int { return len(m.grid.Hexes) }

// Layout describes the map with nothing left out, its divisors included.
func (m *Map) Layout() Layout {
	return Layout{
		Name: m.name, Rows: m.rows(), Tiles: m.box.tilesByName(), Numbers: spellOut[int](nil, m.box.numbers[:]),
		Harbours: m.describe(m.harbours), Players: m.players, Divisors: slices.Clone(m.divisors[:]),
	}
}

func (m *Map) rows() []string {
	rows := make([]string, m.grid.Hexes[m.hexes()-1].At.Y/hexgrid.RowHeight+1)
	for _, hex := range m.grid.Hexes {
		row := &rows[hex.At.Y/hexgrid.RowHeight]
		*row += strings.Repeat(" ", hex.At.X-len(*row)) + "#"
	}
	return rows
}

func (m *Map) describe(kinds []Resource) (harbours []Harbour) {
	for i, d := range m.docks {
		harbours = append(harbours, Harbour{Hex: d.hex + 1, Side: hexgrid.SideNames[d.side], Kind: kinds[i].harbourName()})
	}
	return harbours
}

//go:embed maps
var mapFiles embed.FS

// builtInNames are in the order by which share codes know them.
var builtInNames = []string{"base", "extended"}

var builtIns = sync.OnceValue(func() (maps []*Map) {
	for _, name := range builtInNames {
		// These are compiled in and tested, so no step fails.
		var layout Layout
		file, _ := mapFiles.ReadFile("maps/" + name + ".json")
		_ = json.Unmarshal(file, &layout)
		m, _ := NewMap(layout)
		maps = append(maps, m)
	}
	return maps
})

// BuiltIn returns the map "base", or "extended" for five or six players.
func BuiltIn(name string) (*Map, error) {
	i := slices.Index(builtInNames, strings.ToLower(name))
	if i < 0 {
		return nil, fault.Unknown("map", name, builtInNames)
	}
	return builtIns()[i], nil
}
