package tilecodec

// A fate is what became of a bug between two pictures. Bugs have no names here: any bug of the same
// colour that is new to a cell beside it may stand for it.
type fate uint8

const (
	north fate = iota
	south
	east
	west
	stayed
	gone
)

var steps = [...]int{north: -Side, south: Side, east: 1, west: -1, stayed: 0}

// A fate takes two bits. The fourth value leads on to west, stayed and gone, with a bit for each choice.
var fateCodes = [...]struct{ bits, width int }{{0, 2}, {1, 2}, {2, 2}, {0b011, 3}, {0b0111, 4}, {0b1111, 4}}

// leads reports where a step ends, unless it leaves the tile.
func (f fate) leads(from int) (to int, inside bool) {
	to = from + steps[f]
	return to, uint(to) < area && (f < east || to/Side == from/Side)
}

// A bug that finds its cell taken may ask this many others in a row to take another.
const detours = 2

// A matching pairs the bugs that left a cell with those that came to one.
type matching struct {
	from    *Cells
	wanted  Cells        // the bugs that are new to their cells
	takenBy [area]uint16 // 1 more than the cell from which each came
	fates   [area]fate
}

func (m *matching) move(at, detours int) bool {
	for _, oust := range [...]bool{false, true} {
		for way := range stayed {
			to, inside := way.leads(at)
			if !inside || m.wanted[to] != m.from[at]&^ground {
				continue
			}
			rival := int(m.takenBy[to]) - 1
			if rival >= 0 && (!oust || detours == 0 || !m.oust(rival, to, detours-1)) {
				continue
			}
			m.takenBy[to], m.fates[at] = uint16(at+1), way
			return true
		}
	}
	return false
}

// oust finds a bug another cell than the one that it has taken.
func (m *matching) oust(at, taken, detours int) bool {
	bug := m.wanted[taken]
	m.wanted[taken] = 0
	moved := m.move(at, detours)
	m.wanted[taken] = bug
	return moved
}
