// Package hexgrid is the geometry of any set of pointy-top hexes: what touches what.
package hexgrid

import (
	"cmp"
	"slices"
)

// A Point is a hex's centre or corner. X runs right in halves of a hex's width,
// and Y runs down in quarters of its height, so both are whole.
type Point struct{ X, Y int }

// RowHeight is how far apart in Y two rows are.
const RowHeight = 3

// SideNames name a hex's sides, clockwise. Side i runs from the hex's corner i to the next.
var SideNames = []string{"nw", "ne", "e", "se", "sw", "w"}

var toCorner = [6]Point{{-1, -1}, {0, -2}, {1, -1}, {1, 1}, {0, 2}, {-1, 1}}

// Corner returns the i-th corner of the hex that is centred on p.
func (p Point) Corner(i int) Point { return Point{p.X + toCorner[i%6].X, p.Y + toCorner[i%6].Y} }

// Across returns the centre of the hex beyond a side.
func (p Point) Across(side int) Point { return p.Corner(side).Corner(side + 1) }

// A Grid is hexes and their corners, each in reading order. Where a hex would be and is not,
// the grid names the Sea, an index one past the last hex, so that loops need no special case.
type Grid struct {
	Hexes   []Hex
	Corners []Corner
}

// A Hex is one place for a tile.
type Hex struct {
	At         Point
	Neighbours [6]int // by side
	Corners    [6]int
	Halves     [3]int // its side of each line through the grid's centre along a row: -1, 1, or 0 on the line
	Remoteness int    // grows with its distance from the centre
}

// A Corner is where up to three hexes meet.
type Corner struct {
	At       Point
	Hexes    [3]int
	OneAway  []int // corners, by road
	TwoAway  []int
	touching int
}

// New returns the grid of the hexes with these centres, which are in reading order.
func New(centres []Point) Grid {
	g := Grid{Hexes: make([]Hex, len(centres))}
	hexAt := indexOf(centres)
	for h, at := range centres {
		g.Hexes[h].At = at
		for side := range 6 {
			neighbour, isLand := hexAt[at.Across(side)]
			if !isLand {
				neighbour = g.Sea()
			}
			g.Hexes[h].Neighbours[side] = neighbour
		}
	}
	g.findCorners()
	g.findRoads()
	g.findCentre()
	return g
}

// Sea is the index that stands for no hex.
func (g Grid) Sea() int { return len(g.Hexes) }

// OnCoast reports whether a hex touches the sea.
func (g Grid) OnCoast(hex int) bool { return slices.Contains(g.Hexes[hex].Neighbours[:], g.Sea()) }

func (g *Grid) findCorners() {
	var places []Point
	for _, hex := range g.Hexes {
		for i := range 6 {
			places = append(places, hex.At.Corner(i))
		}
	}
	slices.SortFunc(places, func(a, b Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	places = slices.Compact(places)
	for _, at := range places {
		g.Corners = append(g.Corners, Corner{At: at, Hexes: [3]int{g.Sea(), g.Sea(), g.Sea()}})
	}
	cornerAt := indexOf(places)
	for h, hex := range g.Hexes {
		for i := range 6 {
			c := cornerAt[hex.At.Corner(i)]
			corner := &g.Corners[c]
			g.Hexes[h].Corners[i], corner.Hexes[corner.touching] = c, h
			corner.touching++
		}
	}
}

func (g *Grid) findRoads() {
	for _, hex := range g.Hexes {
		for side, from := range hex.Corners {
			if to := hex.Corners[(side+1)%6]; !slices.Contains(g.Corners[from].OneAway, to) {
				g.Corners[from].OneAway = append(g.Corners[from].OneAway, to)
				g.Corners[to].OneAway = append(g.Corners[to].OneAway, from)
			}
		}
	}
	for c, corner := range g.Corners {
		for _, between := range corner.OneAway {
			for _, beyond := range g.Corners[between].OneAway {
				if beyond != c {
					g.Corners[c].TwoAway = append(g.Corners[c].TwoAway, beyond)
				}
			}
		}
	}
}

// findCentre places each hex about the mean of all centres. Lengths are scaled by the number of hexes, to stay whole.
func (g *Grid) findCentre() {
	var sum Point
	for _, hex := range g.Hexes {
		sum = Point{sum.X + hex.At.X, sum.Y + hex.At.Y}
	}
	for h, hex := range g.Hexes {
		x, y := hex.At.X*len(g.Hexes)-sum.X, hex.At.Y*len(g.Hexes)-sum.Y
		g.Hexes[h].Halves = [3]int{cmp.Compare(y, 0), cmp.Compare(3*x, y), cmp.Compare(3*x, -y)}
		g.Hexes[h].Remoteness = 3*x*x + y*y
	}
}

func indexOf(points []Point) map[Point]int {
	index := make(map[Point]int, len(points))
	for i, p := range points {
		index[p] = i
	}
	return index
}
