package tilecodec

import "errors"

// ErrDamaged is returned for bytes that this package could not have written.
var ErrDamaged = errors.New("the message is damaged")

// Diff encodes the change from one version of a tile to another. It returns nil if they are equal.
//
// A diff has four parts: the cells where a rock appeared or vanished, the cells where a tree did,
// the move of each old bug, and the cells and colours of the new bugs.
func Diff(from, to *Cells) []byte {
	if *from == *to {
		return nil
	}
	var buffers [3][area]uint16 // on the stack, so that the lists need no allocation
	scratch := buffers[0][:0]
	oldBugs := buffers[1][:0]
	appeared := buffers[2][:0]

	var rocks, trees, rockFlips, treeFlips bitPlane
	matcher := moveMatcher{from: from}
	for at := range uint16(area) {
		before, after := from[at], to[at]
		if before|after == 0 {
			continue
		}
		trees.set(at, before)
		rocks.set(at, before/Rock)
		treeFlips.set(at, before^after)
		rockFlips.set(at, (before^after)/Rock)
		if before > groundMask {
			oldBugs = append(oldBugs, at)
		}
		if after > groundMask && before^after > groundMask {
			appeared = append(appeared, at)
			matcher.appeared[at] = after &^ groundMask
		}
	}
	for _, at := range oldBugs {
		matcher.moves[at] = stayed
		left := from[at]^to[at] > groundMask
		if left && !matcher.match(int(at), maxDisplacements) {
			matcher.moves[at] = gone
		}
	}

	w := bitWriter{bytes: make([]byte, 0, 96)}
	w.writeIndexes(rockFlips.appendIndexes(scratch))

	// One bit says whether the trees are listed as corrections to the prediction, or directly.
	corrections := predictTreeFlips(&trees, &rocks)
	for y := range corrections {
		corrections[y] ^= treeFlips[y]
	}
	if corrections.count() < treeFlips.count() {
		w.write(1, 1)
		w.writeIndexes(corrections.appendIndexes(scratch))
	} else {
		w.write(0, 1)
		w.writeIndexes(treeFlips.appendIndexes(scratch))
	}

	for _, at := range oldBugs {
		w.writeMove(matcher.moves[at])
	}

	newBugs := appeared[:0]
	for _, at := range appeared {
		if matcher.matchedTo[at] == 0 {
			newBugs = append(newBugs, at)
		}
	}
	w.writeIndexes(newBugs)
	for _, at := range newBugs {
		w.write(to[at].Colour(), colourBits)
	}
	return w.finish()
}

// EncodeFull encodes a whole tile, as its diff from a blank tile.
func EncodeFull(cells *Cells) []byte { return Diff(new(Cells), cells) }

// Apply changes the cells by a diff from [Diff] or [EncodeFull].
func (c *Cells) Apply(diff []byte) error {
	if len(diff) == 0 {
		return nil
	}
	old := *c
	var rocks, trees bitPlane
	for at, before := range old {
		c[at] &= groundMask
		trees.set(uint16(at), before)
		rocks.set(uint16(at), before/Rock)
	}

	r := bitReader{bytes: diff}
	for _, at := range r.readIndexes() {
		c[at] ^= Rock
	}

	if r.readBit() == 1 {
		flips := predictTreeFlips(&trees, &rocks)
		for _, at := range flips.appendIndexes(nil) {
			c[at] ^= Tree
		}
	}
	for _, at := range r.readIndexes() {
		c[at] ^= Tree
	}

	for at, before := range old {
		if before <= groundMask {
			continue
		}
		m := r.readMove()
		if m == gone {
			continue
		}
		to, inside := m.target(at)
		if !inside {
			return ErrDamaged
		}
		c[to] |= before &^ groundMask
	}

	for _, at := range r.readIndexes() {
		c[at] |= Bug(r.read(colourBits))
	}
	if r.damaged {
		return ErrDamaged
	}
	return nil
}
