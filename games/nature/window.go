package nature

// A band is a range of consecutive rows of a map. It may wrap round the map's edge.
type band struct {
	Top  int `json:"top"`
	Rows int `json:"rows"`
}

func (b band) contains(y int) bool { return uint(y-b.Top) < uint(b.Rows) }

// overlaps reports whether two bands of a map with the given height have a row in common.
func (b band) overlaps(other band, height int) bool {
	return min(b.Rows, other.Rows) > 0 &&
		(wrap(other.Top-b.Top, height) < b.Rows || wrap(b.Top-other.Top, height) < other.Rows)
}

func (b band) fits(m MapPlan) bool { return b.Top >= 0 && b.Rows >= 0 && b.Rows <= m.Height-b.Top }

// A window is the band of a map that is in memory. It is simulated as if it were a torus of its own, and local row 0
// is its top row. In a zone, its first and last rows are halo rows: copies of rows that the neighbouring zones own.
type window struct {
	band
	halo int // the number of halo rows at each end
}

func (w window) owned() band { return band{w.Top + w.halo, w.Rows - 2*w.halo} }

// windowsFor returns a window with no halo rows for each band.
func windowsFor(bands []band) (windows []window) {
	for _, b := range bands {
		windows = append(windows, window{band: b})
	}
	return windows
}

func bandsOf(windows []window) (bands []band) {
	for _, w := range windows {
		bands = append(bands, w.owned())
	}
	return bands
}

// localRow converts a map's y to a row of the window. If the window lacks that row, the result is at least its Rows.
func (m *Map) localRow(y int) int { return wrap(y-m.window.Top, m.plan.Height) }

// globalY is the inverse of localRow.
func (m *Map) globalY(row int) int { return wrap(row+m.window.Top, m.plan.Height) }

// ownsRow reports whether a local row is in the window and is not a halo row.
func (m *Map) ownsRow(row int) bool {
	return row >= m.window.halo && row < m.window.Rows-m.window.halo
}

// globalIndex returns a cell's index in the whole map. Random numbers are derived from it, so they are the same
// however the world is split into zones.
func (m *Map) globalIndex(at int) int {
	if m.window.Top == 0 {
		return at
	}
	return wrap(at+m.window.Top*m.plan.Width, m.plan.Width*m.plan.Height)
}

// minZoneRows ensures that the rows sent north and south do not overlap, and that a window is no taller than its map.
const minZoneRows = 2 * Reach

// zoneCount returns how many of the zones get rows of this map. They are the zones with the lowest numbers.
func (m MapPlan) zoneCount(zones int) int { return min(zones, m.Height/minZoneRows) }

// Band returns the rows of the map that a zone owns, out of the given number of zones. The bottom is exclusive. A map
// has at most one zone for each 8 rows, so the last zones may own no rows of a small map.
func (m MapPlan) Band(zone, zones int) (top, bottom int) {
	if zones = m.zoneCount(zones); zone >= zones {
		return 0, 0
	}
	return m.Height * zone / zones, m.Height * (zone + 1) / zones
}

// windows returns one zone's window on each map.
func (p *Plan) windows(zone, zones int) []window {
	windows := make([]window, len(p.Maps))
	for i, m := range p.Maps {
		top, bottom := m.Band(zone, zones)
		halo := 0
		if rows := bottom - top; rows > 0 && rows < m.Height {
			halo = Reach
		}
		windows[i] = window{band{top - halo, bottom - top + 2*halo}, halo}
	}
	return windows
}
