package wire

import "errors"

// ErrDamaged says that some bytes are not what this package writes.
var ErrDamaged = errors.New("the message is damaged")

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

// Change returns what turns one tile into another, which is nothing if they are equal: the cells
// where rocks and where trees came or went, each old bug's fate, and the cells and colours of new bugs.
func Change(from, to *Cells) []byte {
	if *from == *to {
		return nil
	}
	var room [4][area]uint16
	rocks, trees, bugs, fresh := room[0][:0], room[1][:0], room[2][:0], room[3][:0]
	m := matching{from: from}
	for at := range uint16(area) {
		was, is := from[at], to[at]
		if was|is == 0 {
			continue
		}
		if (was^is)&Rock != 0 {
			rocks = append(rocks, at)
		}
		if (was^is)&Tree != 0 {
			trees = append(trees, at)
		}
		if was > ground {
			bugs = append(bugs, at)
		}
		if is > ground && was^is > ground {
			fresh, m.wanted[at] = append(fresh, at), is&^ground
		}
	}
	for _, at := range bugs {
		if m.fates[at] = stayed; from[at]^to[at] > ground && !m.move(int(at), detours) {
			m.fates[at] = gone
		}
	}

	w := bitWriter{bytes: make([]byte, 0, 96)}
	w.places(rocks)
	w.places(trees)
	for _, at := range bugs {
		w.write(fateCodes[m.fates[at]].bits, fateCodes[m.fates[at]].width)
	}
	arrivals := fresh[:0]
	for _, at := range fresh {
		if m.takenBy[at] == 0 {
			arrivals = append(arrivals, at)
		}
	}
	w.places(arrivals)
	for _, at := range arrivals {
		w.write(to[at].Colour(), colourBits)
	}
	return w.finish()
}

// Whole returns the change that turns a blank tile into this one.
func Whole(cells *Cells) []byte { return Change(new(Cells), cells) }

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

// Apply makes a change that [Change] returned.
func (c *Cells) Apply(change []byte) error {
	if len(change) == 0 {
		return nil
	}
	r, old := bitReader{bytes: change}, *c
	for at := range c {
		c[at] &= ground
	}
	for _, kind := range [...]Cell{Rock, Tree} {
		for _, at := range r.places() {
			c[at] ^= kind
		}
	}
	for at, was := range old {
		if was <= ground {
			continue
		}
		way := fate(r.read(2))
		for way >= west && way < gone && r.bit() == 1 {
			way++
		}
		if way == gone {
			continue
		}
		to, inside := way.leads(at)
		if !inside {
			return ErrDamaged
		}
		c[to] |= was &^ ground
	}
	for _, at := range r.places() {
		c[at] |= Bug(r.read(colourBits))
	}
	if r.damaged {
		return ErrDamaged
	}
	return nil
}
