package nature

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"math/bits"
	"slices"

	"github.com/ludoprobe/ludoprobe/games/nature/genome"
	"github.com/ludoprobe/ludoprobe/internal/fault"
	"github.com/ludoprobe/ludoprobe/lab"
)

// Decode returns the world that [World.Encode] wrote.
func Decode(data []byte) (*World, error) {
	w, _, err := decode(data, genome.Decode)
	if err == nil && !w.isWhole() {
		return nil, errDamaged()
	}
	return w, err
}

// Peek returns a stored world's plan, without its stock, and its number of bugs at the last census. It needs only
// the first 4 MiB of what [World.Encode] or [Ledger.Encode] wrote, so a caller can tell whether the world will fit
// in memory. It reports false if it cannot read them.
func Peek(start []byte) (plan Plan, bugs int, ok bool) {
	d := &decoder{data: start}
	d.uvarint(encodingVersion)
	var h header
	if json.Unmarshal(d.blob(), &h) != nil || h.Plan.Check() != nil {
		return Plan{}, 0, false
	}
	for _, m := range h.Histories {
		if len(m.History) > 0 {
			bugs += m.History[len(m.History)-1].Bugs
		}
	}
	return h.Plan, bugs, true
}

// A genomeDecoder is [genome.Decode] or [genome.Layout.Decode].
type genomeDecoder func(data []byte) (*genome.Layout, []*genome.Genome, error)

// decode returns a world or a piece of one. For a ledger's piece, it also returns the bands of each zone.
func decode(data []byte, decodeGenomes genomeDecoder) (*World, [][]band, error) {
	d := &decoder{data: data}
	if version := d.uvarint(math.MaxInt); version > encodingVersion {
		return nil, nil, fault.Newf("this world has version %d, from a newer Ludoprobe; this one reads up to version %d",
			version, encodingVersion)
	}
	var h header
	if d.require(json.Unmarshal(d.blob(), &h) == nil && h.isValid(len(d.data))) {
		if w := d.world(h, decodeGenomes); d.require(len(d.data) == 0) {
			return w, h.Zones, nil
		}
	}
	return nil, nil, errDamaged()
}

func errDamaged() error { return fault.Newf("this world is damaged") }

// A decoder reads the format that is described at encodingVersion. After the first error it sets failed and returns
// only zero values, so callers need to check only once, at the end.
type decoder struct {
	data   []byte
	failed bool
}

// require marks the decoder as failed unless ok is true. It reports whether there has been no failure so far.
func (d *decoder) require(ok bool) bool {
	d.failed = d.failed || !ok
	return !d.failed
}

func (d *decoder) world(h header, decodeGenomes genomeDecoder) *World {
	w, err := newEmptyWorld(h.Plan, windowsFor(h.Bands))
	if !d.require(err == nil) {
		return nil
	}
	w.tick, w.actions = h.Tick, h.Actions
	for i, m := range w.maps {
		stored := h.Histories[i]
		m.tally, m.history, m.extinctions = stored.Tally, stored.History, stored.Extinctions
		d.rocksAndTrees(m)
		m.bugs = d.bugs(m, band{0, m.window.Rows})
	}
	layout, genomes, err := decodeGenomes(d.blob())
	want := w.Population()
	if h.HasStock {
		want++
	}
	if d.require(err == nil && len(genomes) == want) {
		w.setGenomes(layout, genomes)
	}
	return w
}

// isValid checks the header. The maps must fit in the bytes that are left, so a short file cannot allocate huge maps.
func (h header) isValid(bytesLeft int) bool {
	for _, bands := range append(h.Zones, h.Bands) {
		if bands != nil && !slices.EqualFunc(bands, h.Plan.Maps, band.fits) {
			return false
		}
	}
	for i, m := range h.Plan.Maps {
		if h.Bands != nil {
			m.Height = h.Bands[i].Rows
		}
		bytesLeft -= 2 * 8 * m.rowWords() * m.Height
	}
	return bytesLeft >= 0 && len(h.Histories) == len(h.Plan.Maps) && h.Tick >= 0 && h.Actions >= 0
}

func (d *decoder) rocksAndTrees(m *Map) {
	words := m.plan.rowWords()
	for i := range m.rocks {
		for rocks := d.word(); rocks != 0; rocks &= rocks - 1 {
			m.putRock(i%words*64+bits.TrailingZeros64(rocks), i/words)
		}
	}
	d.trees(m, band{0, m.window.Rows})
}

func (d *decoder) trees(m *Map, rows band) {
	row := make([]uint64, m.plan.rowWords())
	for y := range rows.Rows {
		for i := range row {
			row[i] = d.word()
		}
		m.trees.SetRow(rows.Top+y, row)
	}
}

// bugs reads the bugs of the given rows. The caller sets their genomes.
func (d *decoder) bugs(m *Map, rows band) []bug {
	const minBugBytes = 22
	var lineages []*Lineage
	bugs := make([]bug, d.uvarint(len(d.data)/minBugBytes))
	for i := range bugs {
		bugs[i] = bug{
			position: d.bugPosition(m, rows), id: lab.Seed(d.word()), parent: lab.Seed(d.word()),
			born: m.world.tick - d.uvarint(m.world.tick), generation: uint32(d.uvarint(math.MaxInt32)),
			energy: int32(d.uvarint(math.MaxInt32)), meals: uint32(d.uvarint(math.MaxInt32)),
		}
		number := d.uvarint(len(lineages))
		if number == len(lineages) {
			lineage := &Lineage{ID: d.word(), Founded: d.uvarint(m.world.tick), Player: string(d.blob())}
			lineages = append(lineages, lineage)
		}
		bugs[i].lineage = lineages[number]
	}
	return bugs
}

// bugPosition reads a cell index relative to the given rows. The cell must be free, and is marked as holding a bug.
func (d *decoder) bugPosition(m *Map, rows band) position {
	at := rows.Top*m.plan.Width + d.uvarint(rows.Rows*m.plan.Width-1)
	if d.require(rows.Rows > 0 && m.cells[at]&blocked == 0) {
		m.cells[at] |= hasBug
	}
	return m.positionOf(at)
}

func (d *decoder) uvarint(limit int) int {
	n, size := binary.Uvarint(d.data)
	if !d.require(size > 0 && n <= uint64(limit)) {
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

func (d *decoder) blob() []byte { return d.take(d.uvarint(math.MaxInt)) }

func (d *decoder) take(size int) (bytes []byte) {
	if d.require(size <= len(d.data)) {
		bytes, d.data = d.data[:size], d.data[size:]
	}
	return bytes
}
