// Package hexgrid computes the adjacency of any set of pointy-top hexes: the neighbours and corners
// of each hex, and the corners one and two edges away from each corner. [New] builds these tables once,
// as slices of indices, so that scoring a board needs no geometry.
package hexgrid

import (
	"cmp"
	"slices"
)

// A Point is a hex's centre or corner. X increases to the right in halves of a hex's width, and Y
// increases downwards in quarters of its height, so all coordinates are integers.
type Point struct{ X, Y int }

// RowHeight is the difference in Y between two adjacent rows.
const RowHeight = 3

// SideNames names a hex's sides, clockwise. Side i runs from corner i to corner i+1.
var SideNames = []string{"nw", "ne", "e", "se", "sw", "w"}

var cornerOffsets = [6]Point{{-1, -1}, {0, -2}, {1, -1}, {1, 1}, {0, 2}, {-1, 1}}

// Corner returns the i-th corner of the hex that is centred on p.
func (p Point) Corner(i int) Point {
	offset := cornerOffsets[i%6]
	return Point{X: p.X + offset.X, Y: p.Y + offset.Y}
}

// Neighbour returns the centre of the hex on the given side of the hex that is centred on p.
func (p Point) Neighbour(side int) Point { return p.Corner(side).Corner(side + 1) }

// A Grid holds hexes and their corners, both in reading order. A missing hex is represented by
// the sentinel index [Grid.Sea], so that loops need no special case for the coast.
type Grid struct {
	Hexes   []Hex
	Corners []Corner
}

// A Hex is the position of one tile.
type Hex struct {
	Centre     Point
	Neighbours [6]int // indices of hexes, by side
	Corners    [6]int // indices of corners

	// Three axes run through the grid's centroid, one in each direction that rows of hexes run.
	// AxisSides says which side of each axis the hex is on: -1, 1, or 0 if it is on the axis.
	AxisSides [3]int
	// SquaredDistance is proportional to the square of the hex's distance from the centroid.
	SquaredDistance int
}

// A Corner is a point where up to three hexes meet.
type Corner struct {
	At      Point
	Hexes   [3]int // padded with Grid.Sea
	OneAway []int  // the corners one edge (one road) away
	TwoAway []int  // the corners two edges away

	numHexes int
}

// New returns the grid of the hexes with the given centres, which must be in reading order.
func New(centres []Point) Grid {
	g := Grid{Hexes: make([]Hex, len(centres))}
	hexAt := indexByPoint(centres)
	for h, centre := range centres {
		g.Hexes[h].Centre = centre
		for side := range 6 {
			neighbour, isLand := hexAt[centre.Neighbour(side)]
			if !isLand {
				neighbour = g.Sea()
			}
			g.Hexes[h].Neighbours[side] = neighbour
		}
	}
	g.findCorners()
	g.linkCorners()
	g.measureFromCentroid()
	return g
}

// Sea returns the index that stands for no hex. It is one past the last hex.
func (g Grid) Sea() int { return len(g.Hexes) }

// OnCoast reports whether a hex touches the sea.
func (g Grid) OnCoast(hex int) bool { return slices.Contains(g.Hexes[hex].Neighbours[:], g.Sea()) }

func (g *Grid) findCorners() {
	var points []Point
	for _, hex := range g.Hexes {
		for i := range 6 {
			points = append(points, hex.Centre.Corner(i))
		}
	}
	slices.SortFunc(points, func(a, b Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	points = slices.Compact(points)
	for _, at := range points {
		g.Corners = append(g.Corners, Corner{At: at, Hexes: [3]int{g.Sea(), g.Sea(), g.Sea()}})
	}
	cornerAt := indexByPoint(points)
	for h, hex := range g.Hexes {
		for i := range 6 {
			c := cornerAt[hex.Centre.Corner(i)]
			g.Hexes[h].Corners[i] = c
			corner := &g.Corners[c]
			corner.Hexes[corner.numHexes] = h
			corner.numHexes++
		}
	}
}

// linkCorners fills in OneAway and TwoAway.
func (g *Grid) linkCorners() {
	for _, hex := range g.Hexes {
		for side, from := range hex.Corners {
			to := hex.Corners[(side+1)%6]
			if !slices.Contains(g.Corners[from].OneAway, to) {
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

// measureFromCentroid fills in AxisSides and SquaredDistance.
// Offsets from the centroid are multiplied by the number of hexes, to keep them integers.
func (g *Grid) measureFromCentroid() {
	var sum Point
	for _, hex := range g.Hexes {
		sum.X += hex.Centre.X
		sum.Y += hex.Centre.Y
	}
	for h, hex := range g.Hexes {
		x := hex.Centre.X*len(g.Hexes) - sum.X
		y := hex.Centre.Y*len(g.Hexes) - sum.Y
		g.Hexes[h].AxisSides = [3]int{cmp.Compare(y, 0), cmp.Compare(3*x, y), cmp.Compare(3*x, -y)}
		g.Hexes[h].SquaredDistance = 3*x*x + y*y // a unit of X is √3 units of Y
	}
}

func indexByPoint(points []Point) map[Point]int {
	index := make(map[Point]int, len(points))
	for i, p := range points {
		index[p] = i
	}
	return index
}
