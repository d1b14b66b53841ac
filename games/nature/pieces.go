package nature

import (
	"math/bits"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
)

// Pieces reads a stored world. Piece 0 is what [Ledger.Encode] wrote, and piece n+1 what [Zone.Encode]
// wrote of zone n at the same moment. Or piece 0 is a whole world, from [World.Encode], and there is no other.
type Pieces func(piece int) ([]byte, error)

// Join returns the whole world that some pieces make up.
func Join(read Pieces) (*World, error) {
	return loadWindows(read, func(*Plan) []window { return nil })
}

// loadWindows returns the rows of a stored world that are in some windows. It reads no piece that has none of them.
func loadWindows(read Pieces, windowsOf func(*Plan) []window) (*World, error) {
	first, zones, err := read.decode(0, genome.Decode)
	if err != nil {
		return nil, err
	}
	windows := windowsOf(&first.plan)
	if windows == nil && first.isWhole() {
		return first, nil
	}
	w, err := first.crop(windows)
	if err != nil {
		return nil, err
	}
	lineages := map[Lineage]*Lineage{}
	for zone, bands := range zones {
		if !w.overlaps(bands) {
			continue
		}
		piece, _, err := read.decode(zone+1, w.layout.Decode)
		if err != nil {
			return nil, err
		}
		if piece.tick != w.tick || piece.actions != w.actions || piece.Layout() != w.Layout() ||
			!slices.Equal(piece.plan.Maps, w.plan.Maps) || !slices.Equal(bandsOf(piece.windows), bands) {
			return nil, errDamaged()
		}
		w.copyFrom(piece, lineages)
	}
	return w, nil
}

func (read Pieces) decode(piece int, decodeGenomes genomeDecoder) (*World, [][]band, error) {
	data, err := read(piece)
	if err != nil {
		return nil, nil, err
	}
	return decode(data, decodeGenomes)
}

func (w *World) overlaps(bands []band) bool {
	for i, b := range bands {
		if m := w.maps[i]; m.window.overlaps(b, m.plan.Height) {
			return true
		}
	}
	return false
}

// crop returns a copy of the world through other windows.
func (w *World) crop(windows []window) (*World, error) {
	cropped, err := newEmptyWorld(w.plan, windows)
	if err != nil {
		return nil, err
	}
	cropped.layout, cropped.tick, cropped.actions = w.layout, w.tick, w.actions
	for i, m := range cropped.maps {
		from := w.maps[i]
		m.tally, m.history, m.extinctions = from.tally, slices.Clone(from.history), slices.Clone(from.extinctions)
	}
	cropped.copyFrom(w, map[Lineage]*Lineage{})
	return cropped, nil
}

// copyFrom copies what another part of the world owns in this one's windows. Equal lineages become one again.
func (w *World) copyFrom(part *World, lineages map[Lineage]*Lineage) {
	for i, m := range w.maps {
		from := part.maps[i]
		m.copyGroundFrom(from)
		for _, b := range from.bugs {
			if row := m.localRow(from.globalY(int(b.y))); m.ownsRow(row) {
				if lineages[*b.lineage] == nil {
					lineages[*b.lineage] = b.lineage
				}
				b.y, b.lineage = uint16(row), lineages[*b.lineage]
				m.cells[m.indexOf(b.position)] |= hasBug
				m.bugs = append(m.bugs, b)
			}
		}
	}
}

// copyGroundFrom takes the margins' rocks too, which no border brings.
func (m *Map) copyGroundFrom(from *Map) {
	words := m.plan.rowWords()
	var trees []uint64
	for row := range m.window.Rows {
		source := from.localRow(m.globalY(row))
		if !from.ownsRow(source) {
			continue
		}
		for i, rocks := range from.rocks[source*words:][:words] {
			for ; rocks != 0; rocks &= rocks - 1 {
				m.putRock(64*i+bits.TrailingZeros64(rocks), row)
			}
		}
		if m.ownsRow(row) {
			trees = from.trees.AppendRow(trees[:0], source)
			m.trees.SetRow(row, trees)
		}
	}
}
