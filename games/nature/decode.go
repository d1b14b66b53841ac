package nature

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"math/bits"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Decode returns the world that [World.Encode] wrote.
func Decode(data []byte) (*World, error) {
	d := &decoder{data: data}
	if version := d.number(math.MaxInt); version > encodingVersion {
		return nil, fault.Newf("this world has version %d, from a newer Ludoprobe; this one reads up to version %d", version, encodingVersion)
	}
	if w := d.world(); !d.broken && len(d.data) == 0 {
		return w, nil
	}
	return nil, fault.Newf("this world is damaged")
}

// A decoder gives zeros once it is broken.
type decoder struct {
	data   []byte
	broken bool
}

// need breaks the decoder unless something holds, and reports whether it is still sound.
func (d *decoder) need(holds bool) bool {
	d.broken = d.broken || !holds
	return !d.broken
}

func (d *decoder) world() *World {
	var h header
	if !d.need(json.Unmarshal(d.text(), &h) == nil && h.sound(len(d.data))) {
		return nil
	}
	w, err := newBare(h.Plan)
	if !d.need(err == nil) {
		return nil
	}
	w.tick, w.actions = h.Tick, h.Actions
	for i, m := range w.maps {
		m.tally, m.history, m.extinctions = h.Annals[i].Tally, h.Annals[i].History, h.Annals[i].Extinctions
		d.ground(m)
		d.bugs(m)
	}
	layout, genomes, err := genome.Decode(d.text())
	if d.need(err == nil && len(genomes) == w.population()+map[bool]int{true: 1}[h.Stocked]) {
		w.setGenomes(layout, genomes)
	}
	return w
}

// sound also makes sure that a short file cannot ask for vast maps.
func (h header) sound(bytesLeft int) bool {
	for _, m := range h.Plan.Maps {
		bytesLeft -= 2 * 8 * m.rowWords() * m.Height
	}
	return bytesLeft >= 0 && len(h.Annals) == len(h.Plan.Maps) && h.Tick >= 0 && h.Actions >= 0
}

func (d *decoder) ground(m *Map) {
	row := make([]uint64, m.plan.rowWords())
	for i := range m.rocks {
		for rocks := d.word(); rocks != 0; rocks &= rocks - 1 {
			m.putRock(i%len(row)*64+bits.TrailingZeros64(rocks), i/len(row))
		}
	}
	for y := range m.plan.Height {
		for i := range row {
			row[i] = d.word()
		}
		m.trees.SetRow(y, row)
	}
}

func (d *decoder) bugs(m *Map) {
	const leastBugSize = 22
	var lineages []*Lineage
	m.bugs = make([]bug, d.number(len(d.data)/leastBugSize))
	for i := range m.bugs {
		at := d.number(len(m.cells) - 1)
		d.need(m.cells[at]&blocked == 0)
		m.cells[at] |= hasBug
		m.bugs[i] = bug{
			place: m.placeOf(at), id: lab.Seed(d.word()), parent: lab.Seed(d.word()),
			born: m.world.tick - d.number(m.world.tick), generation: uint32(d.number(math.MaxInt32)),
			energy: int32(d.number(math.MaxInt32)), meals: uint32(d.number(math.MaxInt32)),
		}
		number := d.number(len(lineages))
		if number == len(lineages) {
			lineages = append(lineages, &Lineage{ID: d.word(), Founded: d.number(m.world.tick), Player: string(d.text())})
		}
		m.bugs[i].lineage = lineages[number]
	}
}

func (d *decoder) number(most int) int {
	n, size := binary.Uvarint(d.data)
	if !d.need(size > 0 && n <= uint64(most)) {
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

func (d *decoder) word() uint64 {
	if bytes := d.take(8); bytes != nil {
		return binary.LittleEndian.Uint64(bytes)
	}
	return 0
}

func (d *decoder) text() []byte { return d.take(d.number(math.MaxInt)) }

func (d *decoder) take(size int) (bytes []byte) {
	if d.need(size <= len(d.data)) {
		bytes, d.data = d.data[:size], d.data[size:]
	}
	return bytes
}
