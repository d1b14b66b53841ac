package tilecodec

import "errors"

// ErrDamaged says that some bytes are not what this package writes.
var ErrDamaged = errors.New("the message is damaged")

// Change returns what turns one tile into another, which is nothing if they are equal: the cells where
// rocks came or went, those where trees did, each old bug's fate, and the cells and colours of new bugs.
func Change(from, to *Cells) []byte {
	if *from == *to {
		return nil
	}
	var room [3][area]uint16
	var rocks, trees, rockFlips, treeFlips plane
	list, bugs, fresh := room[0][:0], room[1][:0], room[2][:0]
	m := matching{from: from}
	for at := range uint16(area) {
		was, is := from[at], to[at]
		if was|is == 0 {
			continue
		}
		trees.set(at, was)
		rocks.set(at, was/Rock)
		treeFlips.set(at, was^is)
		rockFlips.set(at, (was^is)/Rock)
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
	w.places(rockFlips.places(list))
	surprises := guess(&trees, &rocks)
	for y := range surprises {
		surprises[y] ^= treeFlips[y]
	}
	if surprises.count() < treeFlips.count() {
		w.write(1, 1)
		w.places(surprises.places(list))
	} else {
		w.write(0, 1)
		w.places(treeFlips.places(list))
	}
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

// Apply makes a change that [Change] returned.
func (c *Cells) Apply(change []byte) error {
	if len(change) == 0 {
		return nil
	}
	r, old := bitReader{bytes: change}, *c
	var rocks, trees plane
	for at, was := range old {
		c[at] &= ground
		trees.set(uint16(at), was)
		rocks.set(uint16(at), was/Rock)
	}
	for _, at := range r.places() {
		c[at] ^= Rock
	}
	if r.bit() == 1 {
		flips := guess(&trees, &rocks)
		for _, at := range flips.places(nil) {
			c[at] ^= Tree
		}
	}
	for _, at := range r.places() {
		c[at] ^= Tree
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
