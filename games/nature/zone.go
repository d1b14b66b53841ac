package nature

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
)

// A Zone is a band of rows of each of a world's maps. It plays them as the whole world would, under the orders of a [Ledger].
// Orders, reports and borders are only for the same release of Ludoprobe. A zone serves one goroutine at a time.
type Zone struct {
	world  *World
	number int
	// Each has a side for each map that is shared. A north side faces its neighbour's south side.
	north, south []*border
}

// A Swap gives each neighbouring zone a border, by its number, and returns the ones that they give in the same tick.
type Swap func(borders map[int][]byte) (map[int][]byte, error)

// OpenZone returns one of some zones of a stored world, numbered from 0. The pieces may be of another number of zones.
func OpenZone(read Pieces, zone, zones int) (*Zone, error) {
	w, err := loadWindows(read, func(p *Plan) []window { return p.windows(zone, zones) })
	if err != nil {
		return nil, err
	}
	z := &Zone{world: w, number: zone}
	for _, m := range w.maps {
		m.tally, m.history, m.extinctions = Tally{}, nil, nil // these are the ledger's
		if rows := m.window.Rows; m.window.margin > 0 {
			newSide := func(step, edge, margin int) *border {
				return &border{m: m, neighbour: wrap(zone+step, m.plan.zoneCount(zones)), edge: band{edge, Reach}, margin: band{margin, Reach}, sent: map[bugKey]int{}}
			}
			z.north, z.south = append(z.north, newSide(-1, Reach, 0)), append(z.south, newSide(1, rows-2*Reach, rows-Reach))
		}
	}
	return z, nil
}

// Tick returns how many ticks have passed.
func (z *Zone) Tick() int { return z.world.tick }

// Maps returns the maps, for [Map.At] and [Map.Bugs]. They are bare outside the zone.
func (z *Zone) Maps() []*Map { return z.world.Maps() }

// Encode writes the zone as one of its world's [Pieces].
func (z *Zone) Encode(to io.Writer) error {
	piece, err := z.world.crop(windowsFor(bandsOf(z.world.windows)))
	if err != nil {
		return err
	}
	return piece.Encode(to)
}

// Obey carries out an order of the ledger, and returns the report that it asks for. Every zone must obey every
// order once, and in turn. After an error, all must be opened again.
func (z *Zone) Obey(text []byte, swap Swap, workers int) (report []byte, err error) {
	var o command
	if err := json.Unmarshal(text, &o); err != nil {
		return nil, err
	}
	w, counts := z.world, make([]mapCounts, len(z.world.maps))
	switch {
	case o.Sample != nil:
		return o.Sample.reply(w.maps[o.Sample.Map], z.number)
	case o.Step:
		err = z.step(swap, workers)
	case o.Act != nil:
		err = w.Act(*o.Act, nil)
	case o.CountFree != nil:
		var i int
		if i, err = w.plan.mapIndex(o.CountFree.Map); err == nil {
			counts[i].freeCells = len(w.maps[i].freeCells(*o.CountFree))
		}
	}
	if err != nil {
		return nil, err
	}
	for i, m := range w.maps {
		if slices.Contains(o.AddFounders, i) {
			m.addFounders()
		}
		m.clearMargins()
		m.fillCounts(&counts[i], o.Census)
	}
	return encodeCounts(counts), nil
}

func (z *Zone) step(swap Swap, workers int) error {
	if err := z.fillMargins(swap); err != nil {
		return err
	}
	z.world.tick++
	z.world.forEachMap(workers, (*Map).stepZone)
	return nil
}

func (z *Zone) fillMargins(swap Swap) error {
	borders := map[int][]byte{}
	for _, s := range slices.Concat(z.north, z.south) {
		border := bytes.NewBuffer(borders[s.neighbour])
		e := encoder{bufio.NewWriter(border)}
		if err := errors.Join(s.encode(e), e.Flush()); err != nil {
			return err
		}
		borders[s.neighbour] = border.Bytes()
	}
	borders, err := swap(borders)
	if err != nil {
		return err
	}
	for _, s := range slices.Concat(z.south, z.north) {
		d := &decoder{data: borders[s.neighbour]}
		if s.decode(d); d.failed {
			return errors.New("a neighbour's border is damaged")
		}
		borders[s.neighbour] = d.data
	}
	return nil
}

// stepZone plays the window as if it were a torus. What that gets wrong is beyond Reach of the zone's own rows.
// The tally is of those alone.
func (m *Map) stepZone(workers int) {
	if m.window.Rows == 0 {
		return
	}
	m.beginTick(workers)
	tally := m.tally
	for i, d := range m.intents {
		if m.ownsRow(int(m.bugs[i].y)) {
			if tally.Acts++; d.kind == intentEat {
				tally.Meals++
			}
		}
	}
	births, mates := m.applyIntents()
	for _, b := range births {
		if m.ownsRow(int(b.child.y)) {
			tally.Births++
		}
	}
	m.addChildren(births, mates)
	m.tally = tally
}

// clearMargins leaves them only their rocks.
func (m *Map) clearMargins() {
	if m.window.margin == 0 {
		return
	}
	for i := len(m.bugs) - 1; i >= 0; i-- {
		if !m.ownsRow(int(m.bugs[i].y)) {
			m.removeBug(i)
		}
	}
	for row := range m.window.margin {
		m.trees.SetRow(row, nil)
		m.trees.SetRow(m.window.Rows-1-row, nil)
	}
}
